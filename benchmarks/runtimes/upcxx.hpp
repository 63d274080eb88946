// UPC++, for a variant.
#pragma once

// Only the build's own definition says that a variant is named after its completion mode.
#if defined(UPCXX_DEFER_COMPLETION) && !UPCXX_DEFER_COMPLETION
#define PGASWATCH_NAMED_EAGER 1
#endif

#include <type_traits>
#include <vector>

#include "harness/heap.hpp"
#include "harness/layout.hpp"
#include "harness/variant.hpp"
#include "runtimes/upcxx_library.hpp"

namespace pgaswatch {

#ifdef PGASWATCH_NAMED_EAGER
// By the feature and not the version, since it came months before its release.
template <class Completion, class = void>
constexpr bool has_eager = false;
template <class Completion>
constexpr bool has_eager<Completion, std::void_t<decltype(Completion::as_eager_future())>> = true;

constexpr const char* unsupported_reason =
    has_eager<upcxx::operation_cx> ? nullptr : "eager completion came with UPC++ 2021.9.0";
#endif

// An array in each rank's shared segment, with a pointer to every one of them. Made and destroyed
// by all ranks together.
template <class T>
class SharedArrays {
 public:
  // The typed allocate takes its alignment differently from one version to another.
  explicit SharedArrays(std::size_t count)
      : offset_(layout::next_offset(64)),
        block_(static_cast<char*>(upcxx::allocate(offset_ + count * sizeof(T), 64))),
        reservation_(block_, count * sizeof(T), "UPCXX_SHARED_HEAP_SIZE"),
        own_(upcxx::to_global_ptr(reinterpret_cast<T*>(block_ + offset_))) {
    upcxx::dist_object<upcxx::global_ptr<T>> directory(own_);
    for (int rank = 0; rank < upcxx::rank_n(); ++rank) {
      all_.push_back(directory.fetch(rank).wait());
    }
    upcxx::barrier();
  }
  SharedArrays(const SharedArrays&) = delete;
  SharedArrays& operator=(const SharedArrays&) = delete;
  ~SharedArrays() {
    if (unwinding()) return;
    upcxx::barrier();
    upcxx::deallocate(block_);
  }

  T* local() const { return own_.local(); }
  upcxx::global_ptr<T> operator[](int rank) const { return all_[rank]; }

 private:
  std::size_t offset_;
  char* block_;
  HeapReservation reservation_;
  upcxx::global_ptr<T> own_;
  std::vector<upcxx::global_ptr<T>> all_;
};

}  // namespace pgaswatch
