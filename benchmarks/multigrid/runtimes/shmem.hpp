// What the solvers' OpenSHMEM variants have in common.
#pragma once

#include "multigrid/exchange.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::multigrid {

class AllReduce {
 public:
  AllReduce() {
    for (int turn = 0; turn < 2; ++turn) {
      for (long& word : spaces_.data()[turn].sync) word = SHMEM_SYNC_VALUE;
    }
    shmem_barrier_all();
  }

  // Two work spaces take turns, which saves a barrier between one reduction and the next.
  void operator()(double* values, int count) const {
    Space& space = spaces_.data()[turn_ ^= 1];
    for (int i = 0; i < count; ++i) space.source[i] = values[i];
// OpenSHMEM 1.5 deprecates this reduction, and 1.4 has no other.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    shmem_double_sum_to_all(space.result, space.source, count, 0, 0, shmem_n_pes(), space.work,
                            space.sync);
#pragma GCC diagnostic pop
    for (int i = 0; i < count; ++i) values[i] = space.result[i];
  }

 private:
  struct Space {
    long sync[SHMEM_REDUCE_SYNC_SIZE];
    double source[max_summands], result[max_summands];
    double work[max_summands + SHMEM_REDUCE_MIN_WRKDATA_SIZE];
  };

  const SymmetricArray<Space> spaces_{2};
  mutable int turn_ = 0;
};

// Signals each receiver that its message has arrived, and waits for the senders' signals.
class Flags {
 public:
  explicit Flags(std::size_t slots) : flags_(slots) {
    for (std::size_t slot = 0; slot < slots; ++slot) flags_.data()[slot] = 0;
    shmem_barrier_all();
  }

  void raise(const Exchange& exchange) const {
    shmem_fence();  // the data first; from OpenSHMEM 1.5 on, only an atomic may end a wait
    for (const Message& send : exchange.sends) {
      shmem_long_atomic_set(flags_.data() + send.slot, exchange.number, send.peer);
      exchange.count(1);
    }
  }

  void await(const Exchange& exchange, const Message& receive) const {
    shmem_long_wait_until(flags_.data() + receive.slot, SHMEM_CMP_GE, exchange.number);
  }

 private:
  const SymmetricArray<long> flags_;
};

}  // namespace pgaswatch::multigrid
