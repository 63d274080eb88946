#include "harness/heap.hpp"

#include "harness/variant.hpp"
#include "harness/world.hpp"

namespace pgaswatch {
namespace {

// For the runtime's own buffers, and the small blocks that a variant allocates after its large one.
constexpr std::size_t spare_megabytes = 32;

std::size_t reserved_bytes = 0;

}  // namespace

HeapReservation::HeapReservation(const void* block, std::size_t bytes, const char* variable)
    : bytes_(bytes) {
  double figures[] = {block ? 0.0 : 1.0, static_cast<double>(reserved_bytes + bytes)};
  world::max_each(figures, 2);
  const auto [refused, needed] = figures;
  if (refused) {
    throw HeapTooSmall{variable, (static_cast<std::size_t>(needed) >> 20) + spare_megabytes};
  }
  reserved_bytes += bytes;
}

// A block is not freed while an exception unwinds the stack.
HeapReservation::~HeapReservation() {
  if (!unwinding()) reserved_bytes -= bytes_;
}

}  // namespace pgaswatch
