// GASNet-EX's polling, its access regions, and its table of segments.
#include "families/overhead/overhead.hpp"
#include "harness/world.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::overhead {

static void run(Session& session) {
  measure(session, "progress", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      if (gasnet_AMPoll() == GASNET_OK) sum += i;
    }
    return sum;
  });

  measure(session, "access_region", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      gex_NBI_BeginAccessRegion(0);
      if (gex_Event_Test(gex_NBI_EndAccessRegion(0)) == GASNET_OK) sum += i;
    }
    return sum;
  });

  const SegmentArrays<Word> words(1);
  const int me = world::rank(), next = (me + 1) % world::ranks();
  *words.local() = mark_of(me);
  const int neighbour = words.mapped(next) ? next : me;

  measure(session, "segment_query", [&](Word times) {
    const Word mark = mark_of(neighbour);
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      if (*words.mapped(neighbour) == mark) sum += i;
    }
    return sum;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overhead
