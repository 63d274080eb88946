#include "harness/layout.hpp"

#include <cstdlib>
#include <optional>

#include "harness/scramble.hpp"

namespace pgaswatch::layout {
namespace {

constexpr std::size_t page_bytes = 4096;

std::optional<std::uint64_t> state;
void* volatile heap_padding;

}  // namespace

void choose(std::uint64_t seed) {
  state = seed;
  heap_padding = std::malloc(next_offset(alignof(std::max_align_t)));
}

std::size_t next_offset(std::size_t alignment) {
  if (!state) return 0;
  state = scramble(*state);
  return *state % (page_bytes / alignment) * alignment;
}

}  // namespace pgaswatch::layout
