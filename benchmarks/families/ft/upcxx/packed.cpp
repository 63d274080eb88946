// Transforms every slab, then makes one put for each peer.
#include "families/ft/ft.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::ft {

static void run(Session& session) {
  const SharedArrays<Complex> heaps(heap_elements(session));

  measure(session, heaps.local(), [&](const Exchange& exchange) {
    exchange.transform_all();
    upcxx::promise<> landed;
    for (int step = 1; step < exchange.team.members; ++step) {
      const Message message = exchange.message(step, 0, exchange.slabs);
      upcxx::rput(heaps.local() + message.source, heaps[message.rank] + message.target,
                  message.elements, upcxx::operation_cx::as_promise(landed));
    }
    landed.finalize().wait();
    enter(exchange.clock, Phase::barrier);
    upcxx::barrier();
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::ft
