// Writes straight into the neighbour's field: by stores on this node, and by puts off it. Flags
// follow. The smoother alternates two arrays, so no synchronisation need come before.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/shmem.hpp"

namespace pgaswatch::hpgmg {

// OpenSHMEM's strided put has one dimension, which is enough for a plane of an i face.
static void put_block(const Exchange& exchange, const Message& send) {
  double* const heap = exchange.heap;
  const auto [words, rows, planes] = send.size();
  for (long k = 0; k < planes; ++k) {
    if (words == 1) {
      shmem_double_iput(heap + send.to.at(0, k), heap + send.from.at(0, k), send.to.pencil,
                        send.from.pencil, rows, send.peer);
      exchange.count(rows);
    } else {
      for (long j = 0; j < rows; ++j) {
        shmem_putmem_nbi(heap + send.to.at(j, k), heap + send.from.at(j, k), words * sizeof(double),
                         send.peer);
        exchange.count(words);
      }
    }
  }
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
