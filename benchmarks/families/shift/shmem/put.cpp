// One put per side into the neighbour's inbox, then a fence and a flag.
#include "families/shift/shmem/ring.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const SymmetricArray<Word> heap(heap_words(session));
  Ring ring;

  measure(session, heap.data(), [&](Domain& domain) {
    while (ring.any_leavers(domain, 0)) {
      const Message messages[] = {domain.pack(left, ring.reserve_place(domain, left)),
                                  domain.pack(right, ring.reserve_place(domain, right))};
      for (const Side side : sides) {
        const Message& message = messages[side];
        shmem_putmem_nbi(heap.data() + message.target, message.source, message.words * sizeof(Word),
                         domain.neighbour(side));
      }
      for (const Side side : sides) ring.signal(domain, side);
      domain.unpack(ring.await_signals());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
