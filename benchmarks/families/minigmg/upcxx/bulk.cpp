// Packs each face and puts it whole, between barriers.
#include "families/minigmg/minigmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::minigmg {

static void run(Session& session) {
  const Heaps heaps(footprint(session).words);

  const auto deliver = [&](const Exchange& exchange) {
    put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
      upcxx::rput(exchange.pack(send), heaps[send.peer] + send.inbox, send.words(),
                  upcxx::operation_cx::as_promise(done));
      exchange.count(send.words());
    });
    exchange.enter(Phase::put);
    for (const Message& receive : exchange.receives) exchange.unpack(receive);
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
