// Each slab's puts overlap the next slab's transform, and all are waited for once.
#include "families/ft/ft.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::ft {

static void run(Session& session) {
  const SegmentArrays<Complex> heaps(heap_elements(session));

  measure(session, heaps.local(), [&](const Exchange& exchange) {
    for (std::size_t slab = 0; slab < exchange.slabs; ++slab) {
      exchange.transform(slab);
      for (int step = 1; step < exchange.team.members; ++step) {
        const Message message = exchange.message(step, slab, 1);
        gex_RMA_PutNBI(gasnet::everyone, message.rank, heaps[message.rank] + message.target,
                       heaps.local() + message.source, message.elements * sizeof(Complex),
                       GEX_EVENT_DEFER, 0);
      }
      gasnet_AMPoll();  // a network without RDMA moves nothing otherwise
    }
    gex_NBI_Wait(GEX_EC_PUT, 0);
    enter(exchange.clock, Phase::barrier);
    gasnet::barrier();
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::ft
