// One put per pencil, between barriers.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::hpgmg {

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

}  // namespace pgaswatch::hpgmg
