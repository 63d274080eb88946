// OpenSHMEM, for a variant.
#pragma once

#include <shmem.h>

#include "harness/heap.hpp"
#include "harness/variant.hpp"

namespace pgaswatch {

constexpr const char* lacking = nullptr;

#if defined(OSHMEM_MAJOR_VERSION) && OSHMEM_MAJOR_VERSION < 5
constexpr const char* heap_variable = "SMA_SYMMETRIC_SIZE";  // Open MPI 4 ignores the newer name
#else
constexpr const char* heap_variable = "SHMEM_SYMMETRIC_SIZE";
#endif

// On the symmetric heap. Made and destroyed by all ranks together, with the same count.
template <class T>
class SymmetricArray {
 public:
  explicit SymmetricArray(std::size_t count)
      : data_(static_cast<T*>(shmem_align(64, count * sizeof(T)))),
        claim_(data_, count * sizeof(T), heap_variable) {}
  SymmetricArray(const SymmetricArray&) = delete;
  SymmetricArray& operator=(const SymmetricArray&) = delete;
  ~SymmetricArray() {
    if (!unwinding()) shmem_free(data_);
  }

  T* data() const { return data_; }

 private:
  T* data_;
  HeapClaim claim_;
};

}  // namespace pgaswatch
