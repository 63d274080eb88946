// One strided put per face, edge or corner, straight into the neighbour's ghost cells.
#include <array>

#include "families/halo/upcxx/barriers.hpp"

namespace pgaswatch::halo {

static std::array<std::ptrdiff_t, 3> byte_strides(const View& view) {
  return {sizeof(Word), static_cast<std::ptrdiff_t>(view.pencil * sizeof(Word)),
          static_cast<std::ptrdiff_t>(view.plane * sizeof(Word))};
}

static void run(Session& session) {
  const SharedArrays<Word> arrays(footprint(session, Meshes::regular).array_words);

  const auto put_blocks = [&](const Exchange& exchange) {
    between_barriers(exchange, [&](const Neighbour& neighbour, upcxx::promise<>& done) {
      const auto target = arrays[neighbour.rank] + exchange.array_offset;
      for (const Block& block : neighbour.send.blocks) {
        upcxx::rput_strided<3>(exchange.array + block.from.offset, byte_strides(block.from).data(),
                               target + block.to.offset, byte_strides(block.to).data(),
                               block.extent, upcxx::operation_cx::as_promise(done));
        exchange.count_message(block.words());
      }
    });
  };
  measure(session, Meshes::regular, put_blocks, arrays.local());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::halo
