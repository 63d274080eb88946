// Tracks shared heap use, so that a launch that runs out can report how much it needs.
#pragma once

#include <cstddef>

namespace pgaswatch {

// Thrown on every rank together, so the launch can go on to its next variant.
struct HeapTooSmall {
  const char* variable;  // the one that sizes this runtime's heap
  std::size_t megabytes;
};

// Accounts for one block of the shared heap during its lifetime.
class HeapReservation {
 public:
  // Collective. `block` is what the runtime gave this rank; if any rank got null, all throw.
  HeapReservation(const void* block, std::size_t bytes, const char* variable);
  HeapReservation(const HeapReservation&) = delete;
  HeapReservation& operator=(const HeapReservation&) = delete;
  ~HeapReservation();

 private:
  std::size_t bytes_;
};

}  // namespace pgaswatch
