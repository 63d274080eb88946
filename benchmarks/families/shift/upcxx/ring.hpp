// How the UPC++ variants agree on a round.
#pragma once

#include <array>
#include <utility>

#include "families/shift/shift.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::shift {

// What the neighbours' RPCs do to this rank in one round.
struct Arrivals {
  std::size_t first_place, count;
  int signals;
};

inline Arrivals arrivals;

// No rank leaves the reduction before all have entered it, so no RPC can precede the reset.
inline bool any_leavers(Domain& domain, std::size_t first_place) {
  const Word leavers = domain.find_leavers();
  arrivals = {first_place, 0, 0};
  domain.enter(Phase::imbalance);
  const bool any = upcxx::reduce_all(leavers, upcxx::op_fast_add).wait() > 0;
  domain.enter(Phase::communicate);
  return any;
}

// Asks each neighbour for room. It gives out places in the order that it is asked.
inline std::array<std::size_t, 2> reserve_places(Domain& domain) {
  const auto reserve = [](std::size_t count) {
    return arrivals.first_place + std::exchange(arrivals.count, arrivals.count + count);
  };
  const auto on_left = upcxx::rpc(domain.neighbour(left), reserve, domain.leaving(left));
  const auto on_right = upcxx::rpc(domain.neighbour(right), reserve, domain.leaving(right));
  domain.count_control_messages(2);
  return {on_left.wait(), on_right.wait()};
}

inline void note_signal() { ++arrivals.signals; }

// Returns how many particles came.
inline std::size_t await_signals() {
  while (arrivals.signals < 2) upcxx::progress();
  return arrivals.count;
}

}  // namespace pgaswatch::shift
