// The NAS generator: x becomes 5^13 x modulo 2^46, and each value is x / 2^46.
#pragma once

#include "families/ft/ft.hpp"

namespace pgaswatch::ft {

// Gives points [first, first + count) of the initial field, which take two values each.
inline void fill_randomly(Complex* points, std::size_t count, std::uint64_t first) {
  constexpr std::uint64_t seed = 314159265, factor = 1220703125, mask = (1ULL << 46) - 1;
  const auto value = [](std::uint64_t x) {
    return static_cast<std::int64_t>(x & mask) * 0x1p-46;
  };
  std::uint64_t x = seed;
  for (std::uint64_t square = factor * factor; first > 0; first >>= 1, square *= square) {
    if (first & 1) x *= square;
  }
  for (std::size_t i = 0; i < count; ++i) {
    const double re = value(x * factor);
    x *= factor * factor;
    points[i] = {re, value(x)};
  }
}

}  // namespace pgaswatch::ft
