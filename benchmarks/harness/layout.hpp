// Where the stack, the heap and the shared buffers lie within a page, so that no lucky alignment
// lasts from one launch to the next. Without a seed, nothing is moved.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pgaswatch::layout {

// Moves the heap. Every rank must get the same seed.
void choose(std::uint64_t seed);

// A multiple of `alignment` below a page. Ranks that ask in step get the same answers.
std::size_t next_offset(std::size_t alignment);

}  // namespace pgaswatch::layout
