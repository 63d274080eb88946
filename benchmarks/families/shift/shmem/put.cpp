// One put a side into the neighbour's inbox, then a fence and a flag.
#include "families/shift/shmem/ring.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const SymmetricArray<Word> heap(heap_words(session));
  Ring ring;

  measure(session, heap.data(), [&](Domain& domain) {
    while (ring.any_leavers(domain, 0)) {
      const Parcel parcels[] = {domain.pack(left, ring.reserve_place(domain, left)),
                                domain.pack(right, ring.reserve_place(domain, right))};
      for (const Side side : sides) {
        const Parcel& parcel = parcels[side];
        shmem_putmem_nbi(heap.data() + parcel.target, parcel.source, parcel.words * sizeof(Word),
                         domain.neighbour(side));
      }
      for (const Side side : sides) ring.signal(domain, side);
      domain.unpack(ring.await_signals());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
