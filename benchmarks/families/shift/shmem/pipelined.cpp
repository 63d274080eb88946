// Puts each chunk as soon as it is packed, straight into the neighbour's arrays.
#include "families/shift/shmem/ring.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const SymmetricArray<Word> heap(heap_words(session));
  Ring ring;

  measure(session, heap.data(), [&](Domain& domain) {
    while (ring.any_leavers(domain, domain.size())) {
      const std::size_t places[] = {ring.reserve_place(domain, left),
                                    ring.reserve_place(domain, right)};
      for (const Side side : sides) {
        domain.pack_in_chunks(side, places[side], [&](const Message& chunk) {
          shmem_putmem_nbi(heap.data() + chunk.target, chunk.source, chunk.words * sizeof(Word),
                           domain.neighbour(side));
        });
      }
      for (const Side side : sides) ring.signal(domain, side);
      domain.admit(ring.await_signals());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
