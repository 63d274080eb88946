// GASNet-EX, for a variant.
#pragma once

#include <vector>

#include "harness/heap.hpp"
#include "harness/variant.hpp"
#include "runtimes/gasnet_library.hpp"

namespace pgaswatch {
namespace gasnet {

extern gex_TM_t everyone;

inline void barrier(gex_TM_t team = everyone) { gex_Event_Wait(gex_Coll_BarrierNB(team, 0)); }

// Where a rank's segment begins, as it sees it, and as this rank does. `mapped` may be null.
struct SegmentBase {
  char* owners;
  char* mapped;
};

SegmentBase segment_of(int rank);

// Collective. `kind` is the handler's GEX_FLAG_AM_* flags, and `arguments` its 32-bit arguments.
gex_AM_Index_t register_handler(gex_AM_Fn_t handler, gex_Flags_t kind, unsigned arguments);

template <class... Parameters>
gex_AM_Index_t register_handler(void (*handler)(Parameters...), gex_Flags_t kind,
                                unsigned arguments) {
  return register_handler(reinterpret_cast<gex_AM_Fn_t>(handler), kind, arguments);
}

// GASNet has no allocator, so the segment is a stack. All ranks make the same blocks in one order.
class SegmentBlock {
 public:
  explicit SegmentBlock(std::size_t bytes);
  SegmentBlock(const SegmentBlock&) = delete;
  SegmentBlock& operator=(const SegmentBlock&) = delete;
  ~SegmentBlock();

  std::size_t offset() const { return offset_; }

 private:
  std::size_t used_before_, offset_;
  HeapReservation reservation_;
};

// Atomic operations on 64-bit words. Made and destroyed by all ranks together.
class AtomicDomain {
 public:
  explicit AtomicDomain(gex_OP_t operations) {
    gex_AD_Create(&handle_, everyone, GEX_DT_U64, operations, 0);
  }
  AtomicDomain(const AtomicDomain&) = delete;
  AtomicDomain& operator=(const AtomicDomain&) = delete;
  ~AtomicDomain() {
    if (unwinding()) return;
    barrier();
    gex_AD_Destroy(handle_);
  }

  gex_AD_t handle() const { return handle_; }

  // Waits for the operation. The opcode is a constant, so that GASNet can inline its one case.
  template <gex_OP_t operation>
  std::uint64_t apply(int rank, std::uint64_t* word, std::uint64_t first,
                      std::uint64_t second = 0) const {
    std::uint64_t fetched = 0;
    gex_Event_Wait(gex_AD_OpNB_U64(handle_, &fetched, rank, word, operation, first, second, 0));
    return fetched;
  }

 private:
  gex_AD_t handle_;
};

}  // namespace gasnet

// An array in each rank's segment, with its address on every one of them. Made and destroyed by
// all ranks together, with the same count.
template <class T>
class SegmentArrays {
 public:
  explicit SegmentArrays(std::size_t count) : block_(count * sizeof(T)) {
    for (gex_Rank_t rank = 0; rank < gex_TM_QuerySize(gasnet::everyone); ++rank) {
      all_.push_back(reinterpret_cast<T*>(gasnet::segment_of(rank).owners + block_.offset()));
    }
    own_ = all_[gex_TM_QueryRank(gasnet::everyone)];
  }

  T* local() const { return own_; }
  T* operator[](int rank) const { return all_[rank]; }

  // Where this rank can load and store another's array, or null.
  T* mapped(int rank) const {
    char* const base = gasnet::segment_of(rank).mapped;
    return base ? reinterpret_cast<T*>(base + block_.offset()) : nullptr;
  }

 private:
  gasnet::SegmentBlock block_;
  std::vector<T*> all_;
  T* own_;
};

}  // namespace pgaswatch
