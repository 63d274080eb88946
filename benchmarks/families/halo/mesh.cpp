#include "families/halo/mesh.hpp"

#include <algorithm>

#include "harness/scramble.hpp"

namespace pgaswatch::halo {

View Box::from(const Point& cell) const {
  const std::size_t pencil = padded.side(0), plane = pencil * padded.side(1);
  const Point& low = padded.low;
  return {offset + (cell[0] - low[0]) + (cell[1] - low[1]) * pencil + (cell[2] - low[2]) * plane,
          pencil, plane};
}

Mesh Mesh::regular(const Point& boxes, long side, Stencil stencil, int ranks) {
  const auto in_half = [=](const Region& region, int axis) {
    return region.side(axis) / side / 2 * side;
  };
  return {{boxes[0] * side, boxes[1] * side, boxes[2] * side}, in_half, stencil, ranks};
}

Mesh Mesh::irregular(long side, long longest_box, std::uint64_t seed, long depth, int ranks) {
  const auto at_random = [=](const Region& region, int axis) -> long {
    std::uint64_t random = seed;
    for (const long coordinate : region.low) random = scramble(random + coordinate);
    random = scramble(random + region.volume());
    const long limit = longest_box - random % (longest_box / 2 + 1);
    const long grains = region.side(axis) / grain, margin = (grains + 3) / 4;
    if (region.side(axis) <= limit || grains < 2) return 0;
    return grain * (margin + scramble(random) % (grains - 2 * margin + 1));
  };
  return {{side, side, side}, at_random, {depth, 26}, ranks};
}

Mesh::Mesh(const Point& cells, const Cut& cut, Stencil stencil, int ranks) : stencil_(stencil) {
  bisect({{}, cells}, cut);
  assign_owners(ranks);
}

void Mesh::bisect(const Region& region, const Cut& cut) {
  const std::size_t node = tree_.size();
  tree_.push_back({region, 0, boxes_.size()});
  int longest = 0;
  for (const int axis : {1, 2}) {
    if (region.side(axis) > region.side(longest)) longest = axis;
  }
  if (const long cells = cut(region, longest)) {
    Region lower = region, upper = region;
    lower.high[longest] = upper.low[longest] = region.low[longest] + cells;
    bisect(lower, cut);
    tree_[node].upper_half = tree_.size();
    bisect(upper, cut);
    return;
  }
  Region padded = region;
  for (long& coordinate : padded.low) coordinate -= stencil_.depth;
  for (long& coordinate : padded.high) coordinate += stencil_.depth;
  boxes_.push_back({region, padded});
}

// Boxes that are near in the tree's order are near in space, so each rank takes a run of them.
void Mesh::assign_owners(int ranks) {
  const double share = 1.0 * tree_[0].region.volume() / ranks;
  std::vector<std::size_t> words(ranks);
  long assigned = 0;
  for (Box& box : boxes_) {
    box.owner = static_cast<int>((assigned + 0.5 * box.cells.volume()) / share);
    box.offset = words[box.owner];
    words[box.owner] += box.padded.volume();
    assigned += box.cells.volume();
  }
  array_words_ = *std::max_element(words.begin(), words.end());
}

void Mesh::intersect(const Region& region, FunctionRef<void(const Box&, const Region&)> visit,
                     std::size_t node) const {
  Region shared = tree_[node].region;
  for (const int axis : {0, 1, 2}) {
    shared.low[axis] = std::max(shared.low[axis], region.low[axis]);
    shared.high[axis] = std::min(shared.high[axis], region.high[axis]);
    if (shared.side(axis) <= 0) return;
  }
  if (tree_[node].upper_half == 0) return visit(boxes_[tree_[node].box], shared);
  intersect(region, visit, node + 1);
  intersect(region, visit, tree_[node].upper_half);
}

}  // namespace pgaswatch::halo
