// Packs each block, puts it, and signals with a flag. A rank waits only for its own senders.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/shmem.hpp"

namespace pgaswatch::hpgmg {

static void run(Session& session) {
  const Footprint needed = footprint(session);
  const SymmetricArray<double> heap(needed.words);
  const Flags flags(needed.slots);

  const auto deliver = [&](const Exchange& exchange) {
    for (const Message& send : exchange.sends) {
      shmem_putmem_nbi(exchange.heap + send.inbox, exchange.pack(send),
                       send.words() * sizeof(double), send.peer);
      exchange.count(send.words());
    }
    flags.raise(exchange);
    for (const Message& receive : exchange.receives) {
      exchange.enter(Phase::sync);
      flags.await(exchange, receive);
      exchange.enter(Phase::put);
      exchange.unpack(receive);
    }
    exchange.enter(Phase::sync);
    shmem_quiet();
  };
  measure(session, heap.data(), deliver, AllReduce());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::hpgmg
