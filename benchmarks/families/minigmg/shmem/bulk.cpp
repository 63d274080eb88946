// Packs each face and puts it whole, between barriers.
#include "families/minigmg/minigmg.hpp"
#include "multigrid/runtimes/shmem.hpp"

namespace pgaswatch::minigmg {

static void run(Session& session) {
  const SymmetricArray<double> heap(footprint(session).words);

  const auto deliver = [](const Exchange& exchange) {
    exchange.enter(Phase::sync);
    shmem_barrier_all();
    exchange.enter(Phase::put);
    for (const Message& send : exchange.sends) {
      shmem_putmem_nbi(exchange.heap + send.inbox, exchange.pack(send),
                       send.words() * sizeof(double), send.peer);
      exchange.count(send.words());
    }
    exchange.enter(Phase::sync);
    shmem_barrier_all();
    exchange.enter(Phase::put);
    for (const Message& receive : exchange.receives) exchange.unpack(receive);
  };
  measure(session, heap.data(), deliver, AllReduce());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
