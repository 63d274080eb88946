// OpenSHMEM, for a variant.
#pragma once

#include <shmem.h>

#include "harness/heap.hpp"
#include "harness/variant.hpp"

namespace pgaswatch {

// On the symmetric heap. Made and destroyed by all ranks together, with the same count.
template <class T>
class SymmetricArray {
 public:
  explicit SymmetricArray(std::size_t count)
      : data_(static_cast<T*>(shmem_align(64, count * sizeof(T)))),
        reservation_(data_, count * sizeof(T), "SHMEM_SYMMETRIC_SIZE") {}
  SymmetricArray(const SymmetricArray&) = delete;
  SymmetricArray& operator=(const SymmetricArray&) = delete;
  ~SymmetricArray() {
    if (!unwinding()) shmem_free(data_);
  }

  T* data() const { return data_; }

 private:
  T* data_;
  HeapReservation reservation_;
};

}  // namespace pgaswatch
