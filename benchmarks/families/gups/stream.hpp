// HPC Challenge's random stream. Value k is x^k modulo x^64 + x^2 + x + 1, over GF(2).
#pragma once

#include <cstdint>

namespace pgaswatch::gups {

using Word = std::uint64_t;

constexpr Word next(Word x) { return (x << 1) ^ (-(x >> 63) & 7); }

constexpr Word multiply(Word a, Word b) {
  Word product = 0;
  for (int bit = 63; bit >= 0; --bit) product = next(product) ^ (-(b >> bit & 1) & a);
  return product;
}

// What `next` makes of 1 in this many steps.
constexpr Word stream_after(std::uint64_t steps) {
  Word value = 1;
  for (Word square = 2; steps > 0; steps >>= 1, square = multiply(square, square)) {
    if (steps & 1) value = multiply(value, square);
  }
  return value;
}

static_assert(stream_after(1) == 2);
static_assert(stream_after(64) == 7);
static_assert(stream_after(1000) == 0xb6b6db0000000103);
static_assert(stream_after(1000000) == 0xc0de85b06ad60981);

}  // namespace pgaswatch::gups
