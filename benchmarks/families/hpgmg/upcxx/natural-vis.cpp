// As natural-local, but a neighbour off this node gets one strided put a block.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::hpgmg {

static void run(Session& session) {
  const Heaps heaps(footprint(session).words);

  const auto deliver = [&](const Exchange& exchange) {
    put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
      const auto target = heaps[send.peer];
      if (target.is_local()) {
        copy_cells(exchange.heap, send.from, target.local(), send.to);
      } else {
        put_strided(exchange, send.from, target, send.to, done);
      }
    });
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::hpgmg
