// As natural, but a neighbour on this node gets each pencil by memcpy.
#include <cstring>

#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::hpgmg {

static void run(Session& session) {
  const Heaps heaps(footprint(session).words);

  const auto deliver = [&](const Exchange& exchange) {
    put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
      const auto target = heaps[send.peer];
      if (!target.is_local()) return put_pencils(exchange, send, target, done);
      double* const neighbour = target.local();
      for_each_pencil(send, [&](long from, long to, long words) {
        std::memcpy(neighbour + to, exchange.heap + from, words * sizeof(double));
      });
    });
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::hpgmg
