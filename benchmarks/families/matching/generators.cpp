#include "families/matching/generators.hpp"

#include <cmath>
#include <cstdlib>

namespace pgaswatch::matching {
namespace {

// The `index`th number of one of a seed's independent streams.
struct Stream {
  Stream(std::uint64_t seed, int purpose) : start(scramble(4 * seed + purpose)) {}
  double operator[](std::uint64_t index) const { return unit_interval(start + index); }
  std::uint64_t start;
};

}  // namespace

// 18 neighbours, like the paper's "channel".
Edges mesh(std::uint64_t vertices) {
  const long side = std::lround(std::cbrt(vertices));
  Edges edges(side * side * side);
  const auto inside = [&](long coordinate) {
    return 0 <= coordinate && coordinate < side;
  };
  for (long vertex = edges.first; vertex < static_cast<long>(edges.last); ++vertex) {
    const long x = vertex % side, y = vertex / side % side, z = vertex / side / side;
    for (int step = 0; step < 27; ++step) {
      const int dx = step % 3 - 1, dy = step / 3 % 3 - 1, dz = step / 9 - 1;
      if (dx * dy * dz == 0 && inside(x + dx) && inside(y + dy) && inside(z + dz)) {
        edges.add_arc(vertex, vertex + dx + side * (dy + side * dz));
      }
    }
  }
  return edges;
}

// Three edges per vertex, like "youtube". Cubing a uniform number gives degrees an exponent of 2.5.
Edges power_law(std::uint64_t vertices, std::uint64_t seed) {
  constexpr std::uint64_t prime = 2654435761;  // spreads the hubs over the ranks
  const Stream ends(seed, 0);
  const auto end = [&](std::uint64_t index) {
    const double share = ends[index];
    return static_cast<std::uint64_t>(share * share * share * vertices) * prime % vertices;
  };
  Edges edges(vertices);
  for (std::uint64_t edge = 0; edge < 3 * vertices; ++edge) {
    edges.add(end(2 * edge), end(2 * edge + 1));
  }
  return edges;
}

// Four random points in each cell of a square grid. The reach gives the paper's six edges per
// vertex, once 15% more are added between any two points.
Edges geometric(std::uint64_t vertices, std::uint64_t seed) {
  constexpr long per_cell = 4;
  constexpr double reach = 0.95;
  const long side = std::max(std::lround(std::sqrt(1.0 * vertices / per_cell)), 1L);
  const Stream xs(seed, 1), ys(seed, 2), ends(seed, 3);
  Edges edges(per_cell * side * side);
  for (std::uint64_t vertex = edges.first; vertex < edges.last; ++vertex) {
    const long column = vertex / per_cell % side, row = vertex / per_cell / side;
    const double x = column + xs[vertex], y = row + ys[vertex];
    for (long j = std::max(row - 1, 0L); j <= std::min(row + 1, side - 1); ++j) {
      for (long i = std::max(column - 1, 0L); i <= std::min(column + 1, side - 1); ++i) {
        for (long point = 0; point < per_cell; ++point) {
          const long other = (j * side + i) * per_cell + point;
          const double dx = i + xs[other] - x, dy = j + ys[other] - y;
          if (dx * dx + dy * dy < reach * reach) edges.add_arc(vertex, other);
        }
      }
    }
  }
  const std::uint64_t extra = world::sum(edges.arcs.size()) / 2 * 15 / 100;
  for (std::uint64_t edge = 0; edge < extra; ++edge) {
    edges.add(ends[2 * edge] * edges.vertices, ends[2 * edge + 1] * edges.vertices);
  }
  return edges;
}

}  // namespace pgaswatch::matching
