// How the OpenSHMEM variants agree on a round. Made and destroyed by all ranks together.
#pragma once

#include "families/shift/shift.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::shift {

class Ring {
 public:
  Ring() {
    for (Reduction& reduction : shared().reductions) {
      for (long& word : reduction.sync) word = SHMEM_SYNC_VALUE;
    }
    shmem_barrier_all();
  }

  // No rank leaves the reduction before all have entered it, so no neighbour precedes the reset.
  bool any_leavers(Domain& domain, std::size_t first_place) {
    Shared& own = shared();
    Reduction& sum = own.reductions[turn_ ^= 1];
    sum.source = domain.find_leavers();
    domain.enter(Phase::communicate);
    own.arrived[left] = own.arrived[right] = not_arrived;
    shmem_ulong_atomic_set(&own.next_place, first_place, shmem_my_pe());
    shmem_quiet();
    domain.enter(Phase::imbalance);
// OpenSHMEM 1.5 deprecates this reduction, and 1.4 has no other.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"
    shmem_long_sum_to_all(&sum.result, &sum.source, 1, 0, 0, shmem_n_pes(), sum.work, sum.sync);
#pragma GCC diagnostic pop
    domain.enter(Phase::communicate);
    return sum.result > 0;
  }

  // The neighbour's two sides get their places in the order that they ask.
  std::size_t reserve_place(Domain& domain, Side side) const {
    domain.count_control_messages(1);
    return shmem_ulong_atomic_fetch_add(&shared().next_place, domain.leaving(side),
                                        domain.neighbour(side));
  }

  // Tells the neighbour how many particles the puts so far have brought it.
  void signal(Domain& domain, Side side) const {
    shmem_fence();
    shmem_ulong_atomic_set(&shared().arrived[opposite(side)], domain.leaving(side),
                           domain.neighbour(side));
    domain.count_control_messages(1);
  }

  // Returns how many particles came. The outbox is then free too.
  std::size_t await_signals() const {
    unsigned long* const arrived = shared().arrived;
    shmem_quiet();
    for (const Side side : sides) shmem_ulong_wait_until(&arrived[side], SHMEM_CMP_NE, not_arrived);
    return arrived[left] + arrived[right];
  }

 private:
  static constexpr unsigned long not_arrived = ~0UL;

  struct Reduction {
    long source, result;
    long work[1 + SHMEM_REDUCE_MIN_WRKDATA_SIZE], sync[SHMEM_REDUCE_SYNC_SIZE];
  };

  struct Shared {
    unsigned long next_place, arrived[2];
    Reduction reductions[2];  // a distant rank may still be in the previous one
  };

  Shared& shared() const { return *shared_.data(); }

  const SymmetricArray<Shared> shared_{1};
  int turn_ = 0;
};

}  // namespace pgaswatch::shift
