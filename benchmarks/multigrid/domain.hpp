// Rectangles of cells, and where their values lie in memory.
#pragma once

#include <array>
#include <cstddef>

namespace pgaswatch::multigrid {

// Indices along i, j and k. Only i is contiguous in memory.
using Point = std::array<long, 3>;

inline long volume(const Point& size) { return size[0] * size[1] * size[2]; }

struct Domain {
  Point low, high;  // high is excluded

  Point size() const { return {high[0] - low[0], high[1] - low[1], high[2] - low[2]}; }

  Domain with_ghosts() const {
    return {{low[0] - 1, low[1] - 1, low[2] - 1}, {high[0] + 1, high[1] + 1, high[2] + 1}};
  }

  Domain intersect(const Domain& other) const {
    Domain common = *this;
    for (int axis = 0; axis < 3; ++axis) {
      if (other.low[axis] > low[axis]) common.low[axis] = other.low[axis];
      if (other.high[axis] < high[axis]) common.high[axis] = other.high[axis];
    }
    return common;
  }
};

// A domain's values in some rank's heap, in words.
struct View {
  Domain domain;
  long offset;  // of domain.low
  long pencil;  // the stride in j
  long plane;   // the stride in k

  // Of the pencil that is j and k from domain.low.
  long at(long j, long k) const { return offset + j * pencil + k * plane; }

  View over(const Domain& other) const {
    const long start = at(other.low[1] - domain.low[1], other.low[2] - domain.low[2]);
    return {other, start + other.low[0] - domain.low[0], pencil, plane};
  }
};

// The storage of one field on one rank: its cells, and a layer of ghosts around them.
struct Box {
  static constexpr long line = 8;  // words; every pencil's first cell begins a cache line

  Box() = default;
  explicit Box(const Point& size)
      : size(size), pencil((size[0] + 2 + line - 1) / line * line), plane(pencil * (size[1] + 2)) {}

  long at(long j, long k) const { return j * pencil + k * plane; }
  long first_cell() const { return line + pencil + plane; }

  // Not whole pages, so that fields which lie end to end do not compete for the same cache sets.
  long words() const {
    constexpr long page = 512;
    return (line + plane * (size[2] + 2) + page - 1) / page * page + 9 * line;
  }

  Point size{};
  long pencil = 0, plane = 0;
};

}  // namespace pgaswatch::multigrid
