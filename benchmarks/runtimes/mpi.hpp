// MPI, for a variant.
#pragma once

#define OMPI_SKIP_MPICXX 1
#define MPICH_SKIP_MPICXX 1
#include <mpi.h>

#include "harness/variant.hpp"

namespace pgaswatch {

// The caller frees it.
inline MPI_Group group_of(const int* ranks, int count) {
  MPI_Group everyone, group;
  MPI_Comm_group(MPI_COMM_WORLD, &everyone);
  MPI_Group_incl(everyone, count, ranks, &group);
  MPI_Group_free(&everyone);
  return group;
}

// A window in one passive-target epoch for all its life. Made and destroyed by all ranks together.
template <class T>
class PassiveWindow {
 public:
  explicit PassiveWindow(std::size_t count) {
    // Whole cache lines, since a node's windows may lie end to end.
    const std::size_t bytes = (count * sizeof(T) + 63) / 64 * 64;
    MPI_Win_allocate(bytes, sizeof(T), MPI_INFO_NULL, MPI_COMM_WORLD, &data_, &handle_);
    MPI_Win_lock_all(MPI_MODE_NOCHECK, handle_);
  }
  PassiveWindow(const PassiveWindow&) = delete;
  PassiveWindow& operator=(const PassiveWindow&) = delete;
  ~PassiveWindow() {
    if (unwinding()) return;
    MPI_Win_unlock_all(handle_);
    MPI_Win_free(&handle_);
  }

  T* data() const { return data_; }
  MPI_Win handle() const { return handle_; }

 private:
  T* data_ = nullptr;
  MPI_Win handle_ = MPI_WIN_NULL;
};

}  // namespace pgaswatch
