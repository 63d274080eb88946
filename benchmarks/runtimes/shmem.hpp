// OpenSHMEM, for a variant.
#pragma once

#include <shmem.h>

#include "harness/heap.hpp"
#include "harness/layout.hpp"
#include "harness/variant.hpp"

namespace pgaswatch {

// On the symmetric heap. Made and destroyed by all ranks together, with the same count.
template <class T>
class SymmetricArray {
 public:
  explicit SymmetricArray(std::size_t count)
      : offset_(layout::next_offset(64)),
        block_(static_cast<char*>(shmem_align(64, offset_ + count * sizeof(T)))),
        reservation_(block_, count * sizeof(T), "SHMEM_SYMMETRIC_SIZE"),
        data_(reinterpret_cast<T*>(block_ + offset_)) {}
  SymmetricArray(const SymmetricArray&) = delete;
  SymmetricArray& operator=(const SymmetricArray&) = delete;
  ~SymmetricArray() {
    if (!unwinding()) shmem_free(block_);
  }

  T* data() const { return data_; }

 private:
  std::size_t offset_;
  char* block_;
  HeapReservation reservation_;
  T* data_;
};

}  // namespace pgaswatch
