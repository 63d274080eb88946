// Where the pieces of a strided or irregular transfer lie in the target's window.
#pragma once

#include <cstddef>
#include <vector>

#include "harness/variant.hpp"

namespace pgaswatch::rma {

// In words.
struct Piece {
  std::size_t offset;
  std::size_t words;
};

// On rank 0 the pieces lie end to end. In the window they are in order, with gaps between them.
struct Layout {
  bool strided;  // the pieces are equally long and equally spaced, and the first is at offset 0
  std::size_t words;
  std::vector<Piece> pieces;

  std::size_t stride() const { return pieces[1].offset; }
  // Includes a word after the last piece, so that a transfer that runs over shows.
  std::size_t window_words() const { return pieces.back().offset + pieces.back().words + 1; }
};

std::vector<Layout> layouts(const Session& session);

}  // namespace pgaswatch::rma
