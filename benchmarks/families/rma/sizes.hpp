// The message sizes, window depths, peer counts and piece counts of each size of the suite.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/session.hpp"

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

std::vector<std::size_t> transfer_bytes(const Session& session);
std::vector<FloodShape> flood_shapes(const Session& session);
std::vector<PieceShape> piece_shapes(Size size);

}  // namespace pgaswatch::rma
