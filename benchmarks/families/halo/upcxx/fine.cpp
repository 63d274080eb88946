// One put per pencil, straight into the neighbour's ghost cells.
#include "families/halo/upcxx/barriers.hpp"

namespace pgaswatch::halo {

static void run(Session& session) {
  const SharedArrays<Word> arrays(footprint(session, Meshes::regular).array_words);

  const auto put_pencils = [&](const Exchange& exchange) {
    between_barriers(exchange, [&](const Neighbour& neighbour, upcxx::promise<>& done) {
      const auto target = arrays[neighbour.rank] + exchange.array_offset;
      for (const auto& [from, to, extent] : neighbour.send.blocks) {
        for (std::size_t k = 0; k < extent[2]; ++k) {
          for (std::size_t j = 0; j < extent[1]; ++j) {
            upcxx::rput(exchange.array + from.offset + j * from.pencil + k * from.plane,
                        target + (to.offset + j * to.pencil + k * to.plane), extent[0],
                        upcxx::operation_cx::as_promise(done));
            exchange.count_message(extent[0]);
          }
        }
      }
    });
  };
  measure(session, Meshes::regular, put_pencils, arrays.local());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::halo
