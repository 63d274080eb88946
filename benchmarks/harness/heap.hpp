// Keeps count of the shared heap, so that a launch that runs out can say how much it takes.
#pragma once

#include <cstddef>

namespace pgaswatch {

// Thrown on every rank together, so the launch can go on to its next variant.
struct HeapTooSmall {
  const char* variable;  // the one that sizes this runtime's heap
  std::size_t megabytes;
};

// Stands for one block of the shared heap while it lives.
class HeapClaim {
 public:
  // Collective. `block` is what the runtime gave this rank; if any rank got null, all throw.
  HeapClaim(const void* block, std::size_t bytes, const char* variable);
  HeapClaim(const HeapClaim&) = delete;
  HeapClaim& operator=(const HeapClaim&) = delete;
  ~HeapClaim();

 private:
  std::size_t bytes_;
};

}  // namespace pgaswatch
