// Puts each chunk as soon as it is packed, straight into the neighbour's arrays, in one epoch.
#include "families/shift/mpi/window.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const RingWindow window(heap_words(session));

  measure(session, window.heap(), [&](Domain& domain) {
    while (any_leavers(domain)) {
      const BySide arrivals = trade_counts(domain);
      const BySide places = trade_places(domain, domain.size(), arrivals);
      window.open();
      for (const Side side : sides) {
        domain.pack_in_chunks(side, places.of[side], [&](const Message& chunk) {
          window.put(chunk, domain.neighbour(side));
        });
      }
      window.close();
      domain.admit(arrivals.total());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
