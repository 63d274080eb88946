// One put per side into the neighbour's inbox, between post, start, complete and wait.
#include "families/shift/mpi/window.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const RingWindow window(heap_words(session));

  measure(session, window.heap(), [&](Domain& domain) {
    while (any_leavers(domain)) {
      const BySide arrivals = trade_counts(domain);
      const BySide places = trade_places(domain, 0, arrivals);
      const Message messages[] = {domain.pack(left, places.of[left]),
                                  domain.pack(right, places.of[right])};
      window.open();
      for (const Side side : sides) window.put(messages[side], domain.neighbour(side));
      window.close();
      domain.unpack(arrivals.total());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
