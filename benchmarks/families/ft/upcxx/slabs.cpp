// Each slab's puts overlap the next slab's transform, and all are waited for once.
#include "families/ft/ft.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::ft {

static void run(Session& session) {
  const SharedArrays<Complex> heaps(heap_elements(session));

  measure(session, heaps.local(), [&](const Exchange& exchange) {
    upcxx::promise<> landed;
    for (std::size_t slab = 0; slab < exchange.slabs; ++slab) {
      exchange.transform(slab);
      for (int step = 1; step < exchange.team.members; ++step) {
        const Message message = exchange.message(step, slab, 1);
        upcxx::rput(heaps.local() + message.source, heaps[message.rank] + message.target,
                    message.elements, upcxx::operation_cx::as_promise(landed));
      }
      upcxx::progress();  // a network without RDMA moves nothing otherwise
    }
    landed.finalize().wait();
    enter(exchange.clock, Phase::barrier);
    upcxx::barrier();
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::ft
