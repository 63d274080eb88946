// Puts each contiguous piece of a face straight into the neighbour's ghosts, between barriers.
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
      const auto [words, rows, planes] = send.size();
      for (long k = 0; k < planes; ++k) {
        for (long j = 0; j < rows; ++j) {
          shmem_putmem_nbi(exchange.heap + send.to.at(j, k), exchange.heap + send.from.at(j, k),
                           words * sizeof(double), send.peer);
          exchange.count(words);
        }
      }
    }
    exchange.enter(Phase::sync);
    shmem_barrier_all();
  };
  measure(session, heap.data(), deliver, AllReduce());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
