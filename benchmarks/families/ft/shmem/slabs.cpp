// Each slab's puts overlap the next slab's transform, and all are waited for once.
#include "families/ft/ft.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::ft {

static void run(Session& session) {
  const SymmetricArray<Complex> heap(heap_elements(session));

  measure(session, heap.data(), [&](const Exchange& exchange) {
    for (std::size_t slab = 0; slab < exchange.slabs; ++slab) {
      exchange.transform(slab);
      for (int step = 1; step < exchange.team.members; ++step) {
        const Message message = exchange.message(step, slab, 1);
        shmem_putmem_nbi(heap.data() + message.target, heap.data() + message.source,
                         message.elements * sizeof(Complex), message.rank);
      }
    }
    shmem_quiet();
    enter(exchange.clock, Phase::barrier);
    shmem_barrier_all();
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::ft
