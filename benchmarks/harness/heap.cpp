#include "harness/heap.hpp"

#include "harness/variant.hpp"
#include "harness/world.hpp"

namespace pgaswatch {
namespace {

// For the runtime's own buffers, and the small blocks that a variant allocates after its large one.
constexpr std::size_t spare_megabytes = 32;

std::size_t claimed_bytes = 0;

}  // namespace

HeapClaim::HeapClaim(const void* block, std::size_t bytes, const char* variable) : bytes_(bytes) {
  double figures[] = {block ? 0.0 : 1.0, static_cast<double>(claimed_bytes + bytes)};
  world::max_each(figures, 2);
  const auto [refused, needed] = figures;
  if (refused) {
    throw HeapTooSmall{variable, (static_cast<std::size_t>(needed) >> 20) + spare_megabytes};
  }
  claimed_bytes += bytes;
}

// A block that is unwound is never freed.
HeapClaim::~HeapClaim() {
  if (!unwinding()) claimed_bytes -= bytes_;
}

}  // namespace pgaswatch
