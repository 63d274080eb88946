// The baseline of both solvers: post the receives, pack and send, wait, unpack.
#pragma once

#include <memory>
#include <vector>

#include "multigrid/exchange.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::multigrid {

// Untouched, so that the solver's threads place its pages, and aligned like a shared heap.
class PrivateHeap {
 public:
  explicit PrivateHeap(std::size_t words) : lines_(new Line[words / Box::line + 1]) {}
  double* data() const { return lines_[0].words; }

 private:
  struct alignas(Box::line * sizeof(double)) Line {
    double words[Box::line];
  };
  std::unique_ptr<Line[]> lines_;
};

class TwoSided {
 public:
  void operator()(const Exchange& exchange) const {
    requests_.clear();
    for (const Message& receive : exchange.receives) {
      MPI_Irecv(exchange.heap + receive.inbox, receive.words(), MPI_DOUBLE, receive.peer,
                receive.slot, MPI_COMM_WORLD, &requests_.emplace_back());
    }
    for (const Message& send : exchange.sends) {
      MPI_Isend(exchange.pack(send), send.words(), MPI_DOUBLE, send.peer, send.slot, MPI_COMM_WORLD,
                &requests_.emplace_back());
      exchange.count(send.words());
    }
    exchange.enter(Phase::sync);
    MPI_Waitall(requests_.size(), requests_.data(), MPI_STATUSES_IGNORE);
    exchange.enter(Phase::put);
    for (const Message& receive : exchange.receives) exchange.unpack(receive);
  }

 private:
  mutable std::vector<MPI_Request> requests_;
};

inline constexpr auto all_reduce = [](double* values, int count) {
  MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
};

}  // namespace pgaswatch::multigrid
