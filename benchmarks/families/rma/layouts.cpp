#include "families/rma/layouts.hpp"

#include "families/rma/sizes.hpp"
#include "harness/scramble.hpp"
#include "harness/session.hpp"

namespace pgaswatch::rma {
namespace {

Layout strided(std::size_t count, std::size_t words) {
  Layout layout{true, count * words, {}};
  for (std::size_t i = 0; i < count; ++i) layout.pieces.push_back({2 * i * words, words});
  return layout;
}

// Each pair of pieces is split at random, so that the total is that of the strided layout.
Layout irregular(std::size_t count, std::size_t mean_words) {
  constexpr std::size_t longest_gap = 8;
  Layout layout{false, count * mean_words, {}};
  std::size_t offset = 0;
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first_of_pair = 1 + scramble(i / 2) % (2 * mean_words - 1);
    const std::size_t words = i % 2 == 0 ? first_of_pair : 2 * mean_words - first_of_pair;
    layout.pieces.push_back({offset, words});
    offset += words + 1 + scramble(count + i) % longest_gap;
  }
  return layout;
}

}  // namespace

std::vector<Layout> layouts(const Session& session) {
  std::vector<Layout> all;
  for (const PieceShape& shape : piece_shapes(session.size())) {
    const std::size_t words = shape.mean_bytes / sizeof(std::uint64_t);
    all.push_back(strided(shape.count, words));
    all.push_back(irregular(shape.count, words));
  }
  return all;
}

}  // namespace pgaswatch::rma
