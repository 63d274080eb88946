// A rank's share of a graph's edges, as a reader or a generator hands them over.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>
#include <vector>

#include "harness/scramble.hpp"
#include "harness/world.hpp"

namespace pgaswatch::matching {

using Vertex = std::uint32_t;
constexpr Vertex no_vertex = std::numeric_limits<Vertex>::max();

// The same from either end.
constexpr std::uint64_t edge_key(Vertex a, Vertex b) {
  return std::uint64_t{std::min(a, b)} << 32 | std::max(a, b);
}

constexpr double unit_interval(std::uint64_t key) { return (scramble(key) >> 11) * 0x1p-53; }

// An edge as one of its ends sees it.
struct Arc {
  Vertex from, to;
  double weight;

  // The total order that makes the greedy matching unique.
  bool beats(const Arc& other) const {
    if (weight != other.weight) return weight > other.weight;
    return edge_key(from, to) < edge_key(other.from, other.to);
  }
};

// Each rank owns a block of vertices, and keeps only the arcs that leave them.
class Edges {
 public:
  explicit Edges(std::uint64_t vertices)
      : vertices(vertices),
        block(std::max<std::uint64_t>((vertices + world::ranks() - 1) / world::ranks(), 1)),
        first(std::min(block * world::rank(), vertices)),
        last(std::min(first + block, vertices)) {}

  bool owns(Vertex vertex) const { return first <= vertex && vertex < last; }

  void add(Vertex a, Vertex b, double weight) {
    if (a == b) return;
    if (owns(a)) arcs.push_back({a, b, weight});
    if (owns(b)) arcs.push_back({b, a, weight});
  }
  void add(Vertex a, Vertex b) { add(a, b, unit_interval(edge_key(a, b))); }

  // For a generator that adds the reverse arc itself.
  void add_arc(Vertex from, Vertex to) {
    if (from != to) arcs.push_back({from, to, unit_interval(edge_key(from, to))});
  }

  std::uint64_t vertices, block, first, last;
  std::vector<Arc> arcs;
};

}  // namespace pgaswatch::matching
