// One signalling put a side, into the neighbour's inbox.
#include "families/shift/upcxx/ring.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const SharedArrays<Word> heaps(heap_words(session));

  measure(session, heaps.local(), [&](Domain& domain) {
    while (any_leavers(domain, 0)) {
      const auto places = reserve_places(domain);
      const Parcel parcels[] = {domain.pack(left, places[left]), domain.pack(right, places[right])};
      upcxx::promise<> sent;
      for (const Side side : sides) {
        const Parcel& parcel = parcels[side];
        upcxx::rput(parcel.source, heaps[domain.neighbour(side)] + parcel.target, parcel.words,
                    upcxx::source_cx::as_promise(sent) | upcxx::remote_cx::as_rpc(note_signal));
      }
      sent.finalize().wait();
      upcxx::discharge();  // or a signal could wait here while this rank unpacks
      domain.unpack(await_signals());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
