// The heap as a window that a rank opens to its two neighbours. Made and destroyed by all ranks
// together.
#pragma once

#include "families/shift/mpi/ring.hpp"
#include "harness/world.hpp"

namespace pgaswatch::shift {

class RingWindow {
 public:
  explicit RingWindow(std::size_t words) {
    MPI_Win_allocate(words * sizeof(Word), sizeof(Word), MPI_INFO_NULL, MPI_COMM_WORLD, &heap_,
                     &window_);
    const int me = world::rank(), ranks = world::ranks();
    const int around[] = {(me + ranks - 1) % ranks, (me + 1) % ranks};
    neighbours_ = group_of(around, around[left] == around[right] ? 1 : 2);
  }
  RingWindow(const RingWindow&) = delete;
  RingWindow& operator=(const RingWindow&) = delete;
  ~RingWindow() {
    if (unwinding()) return;
    MPI_Group_free(&neighbours_);
    MPI_Win_free(&window_);
  }

  Word* heap() const { return heap_; }

  void open() const {
    MPI_Win_post(neighbours_, 0, window_);
    MPI_Win_start(neighbours_, 0, window_);
  }

  void put(const Message& message, int rank) const {
    MPI_Put(message.source, message.words, MPI_UINT64_T, rank, message.target, message.words,
            MPI_UINT64_T, window_);
  }

  void close() const {
    MPI_Win_complete(window_);
    MPI_Win_wait(window_);
  }

 private:
  Word* heap_ = nullptr;
  MPI_Win window_ = MPI_WIN_NULL;
  MPI_Group neighbours_ = MPI_GROUP_NULL;
};

}  // namespace pgaswatch::shift
