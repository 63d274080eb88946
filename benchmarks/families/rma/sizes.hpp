// The message sizes, window depths, peer counts and piece counts of each size of the suite.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/options.hpp"

namespace pgaswatch::rma {

struct FloodShape {
  std::size_t bytes;
  int depth;
  int peers;
};

struct PieceShape {
  std::size_t count;  // even
  std::size_t mean_bytes;
};

std::vector<std::size_t> transfer_bytes(Size size);
std::vector<FloodShape> flood_shapes(Size size);
std::vector<PieceShape> piece_shapes(Size size);

}  // namespace pgaswatch::rma
