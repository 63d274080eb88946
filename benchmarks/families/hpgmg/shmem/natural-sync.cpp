// Writes straight into the neighbour's field: by stores on this node, and by puts off it. Flags
// follow. The smoother alternates two arrays, so no synchronisation need come before.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/shmem.hpp"

namespace pgaswatch::hpgmg {

// OpenSHMEM's strided put has one dimension, which is enough for a plane of an i face.
static void put_block(const Exchange& exchange, const Message& send) {
  double* const heap = exchange.heap;
  const Point size = send.size();
  if (size[0] == 1) {
    for (long k = 0; k < size[2]; ++k) {
      shmem_double_iput(heap + send.to.at(0, k), heap + send.from.at(0, k), send.to.pencil,
                        send.from.pencil, size[1], send.peer);
      exchange.count(size[1]);
    }
    return;
  }
  for_each_pencil(send, [&](long from, long to, long words) {
    shmem_putmem_nbi(heap + to, heap + from, words * sizeof(double), send.peer);
    exchange.count(words);
  });
}

static void run(Session& session) {
  const Footprint needed = footprint(session);
  const SymmetricArray<double> heap(needed.words);
  const Flags flags(needed.slots);

  const auto deliver = [&](const Exchange& exchange) {
    for (const Message& send : exchange.sends) {
      if (void* const neighbour = shmem_ptr(heap.data(), send.peer)) {
        copy_cells(heap.data(), send.from, static_cast<double*>(neighbour), send.to);
      } else {
        put_block(exchange, send);
      }
    }
    exchange.enter(Phase::sync);
    __atomic_thread_fence(__ATOMIC_RELEASE);  // for the plain stores
    flags.raise(exchange);
    for (const Message& receive : exchange.receives) flags.await(exchange, receive);
    shmem_quiet();
  };
  measure(session, heap.data(), deliver, AllReduce());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::hpgmg
