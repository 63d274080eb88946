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
    for (const Message& send : exchange.sends) put_packed(exchange, send);
    exchange.enter(Phase::sync);
    shmem_barrier_all();
    exchange.enter(Phase::put);
    for (const Message& receive : exchange.receives) exchange.unpack(receive);
  };
  measure(session, heap.data(), deliver, AllReduce());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
