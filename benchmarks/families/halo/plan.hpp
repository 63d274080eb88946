// One rank's part in a ghost exchange, as lists of block copies. Offsets and sizes are in words.
#pragma once

#include <vector>

#include "harness/variant.hpp"

namespace pgaswatch::halo {

using Word = std::uint64_t;

struct View {
  std::size_t offset;
  std::size_t pencil, plane;  // the strides of axes 1 and 2
};

// Cells of one box that are ghost cells of another. Each view is into its own owner's array.
struct Block {
  View from, to;
  std::size_t extent[3];

  std::size_t words() const { return extent[0] * extent[1] * extent[2]; }
};

// All that one rank has for another. An inbox or an outbox holds its messages end to end.
struct Message {
  std::vector<Block> blocks;
  std::size_t words = 0;
  std::size_t inbox = 0;  // its place in the receiver's
};

// Two ranks whose boxes touch each have a message for the other.
struct Neighbour {
  int rank;
  Message send, receive;
  std::size_t outbox;  // the place of `send`
};

struct Plan {
  std::vector<Neighbour> neighbours;
  std::vector<Block> local;
  std::size_t inbox_words = 0, outbox_words = 0;
};

class Mesh;

Plan plan_exchange(const Mesh& mesh, int rank);

}  // namespace pgaswatch::halo
