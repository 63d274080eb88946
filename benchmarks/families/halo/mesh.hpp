// A periodic 3-D grid, tiled by boxes that are distributed over the ranks.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <vector>

#include "families/halo/plan.hpp"

namespace pgaswatch::halo {

using Point = std::array<long, 3>;  // axis 0 is contiguous in memory

// The cells from `low` up to, but without, `high`.
struct Region {
  Point low, high;

  long side(int axis) const { return high[axis] - low[axis]; }
  long volume() const { return side(0) * side(1) * side(2); }
};

struct Stencil {
  long depth;
  long neighbours;  // 6 for the faces alone; 26 with the edges and corners
};

struct Box {
  Region cells;
  Region padded;  // with the ghost cells
  int owner = 0;
  std::size_t offset = 0;  // in each of its owner's arrays

  // The part of the array that begins at a cell of `padded`.
  View from(const Point& cell) const;
};

// The sides of an irregular mesh's boxes are multiples of this.
constexpr long grain = 4;

// No box may be thinner than the stencil is deep.
class Mesh {
 public:
  static Mesh regular(const Point& boxes, long side, Stencil stencil, int ranks);
  // The boxes depend on the seed, and only their owners on the rank count.
  static Mesh irregular(long side, long longest_box, std::uint64_t seed, long depth, int ranks);

  const Point& cells() const { return tree_[0].region.high; }
  const Stencil& stencil() const { return stencil_; }
  const std::vector<Box>& boxes() const { return boxes_; }
  std::size_t array_words() const { return array_words_; }  // enough for any rank's boxes

  // Calls `visit` with each box that reaches into the region, and the cells that they share.
  void intersect(const Region& region, FunctionRef<void(const Box&, const Region&)> visit,
                 std::size_t node = 0) const;

 private:
  // How many cells to cut off a region along its longest axis; none makes it a box.
  using Cut = std::function<long(const Region&, int axis)>;

  // A node's lower half follows it in the tree.
  struct Node {
    Region region;
    std::size_t upper_half;  // zero for a box
    std::size_t box;
  };

  Mesh(const Point& cells, const Cut& cut, Stencil stencil, int ranks);
  void bisect(const Region& region, const Cut& cut);
  void assign_owners(int ranks);

  Stencil stencil_;
  std::vector<Node> tree_;
  std::vector<Box> boxes_;
  std::size_t array_words_ = 0;
};

}  // namespace pgaswatch::halo
