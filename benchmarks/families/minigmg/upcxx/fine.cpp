// Puts each contiguous piece of a face straight into the neighbour's ghosts, between barriers.
#include "families/minigmg/minigmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::minigmg {

static void run(Session& session) {
  const Heaps heaps(footprint(session).words);

  const auto deliver = [&](const Exchange& exchange) {
    put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
      put_pencils(exchange, send, heaps[send.peer], done);
    });
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
