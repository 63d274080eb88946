// How the MPI variants agree on a round.
#pragma once

#include "families/shift/shift.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::shift {

inline bool any_leavers(Domain& domain) {
  Word leavers = domain.find_leavers();
  domain.enter(Phase::imbalance);
  MPI_Allreduce(MPI_IN_PLACE, &leavers, 1, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
  domain.enter(Phase::communicate);
  return leavers > 0;
}

struct BySide {
  Word of[2];

  Word total() const { return of[left] + of[right]; }
};

// Tells each neighbour a number, and returns theirs.
inline BySide trade(Domain& domain, BySide sent) {
  BySide received;
  for (const Side side : sides) {
    MPI_Sendrecv(&sent.of[side], 1, MPI_UINT64_T, domain.neighbour(side), side,
                 &received.of[opposite(side)], 1, MPI_UINT64_T, domain.neighbour(opposite(side)),
                 side, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  domain.count_control_messages(2);
  return received;
}

inline BySide trade_counts(Domain& domain) {
  return trade(domain, {domain.leaving(left), domain.leaving(right)});
}

// Arrivals from the left go at `first`, and those from the right after them.
inline BySide trade_places(Domain& domain, Word first, BySide arrivals) {
  return trade(domain, {first, first + arrivals.of[left]});
}

}  // namespace pgaswatch::shift
