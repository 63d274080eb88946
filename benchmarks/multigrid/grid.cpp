#include "multigrid/grid.hpp"

#include <algorithm>
#include <functional>
#include <vector>

namespace pgaswatch::multigrid {
namespace {

constexpr long shortest_box_side = 8;  // halves once, to the four cells of the bottom level
constexpr long largest_odd_factor = 7;

// As near to a cube as the factors allow. The most ranks go along i, whose faces are strided, so
// that two ranks already show how the variants differ.
Point rank_grid(long ranks) {
  std::vector<long> factors;
  for (; ranks > 1; ranks /= factors.back()) factors.push_back(least_prime_factor(ranks));
  Point grid{1, 1, 1};
  for (auto factor = factors.rbegin(); factor != factors.rend(); ++factor) {
    *std::min_element(grid.begin(), grid.end()) *= *factor;
  }
  std::sort(grid.begin(), grid.end(), std::greater<>());
  return grid;
}

long shortest_side(Scaling scaling) {
  return scaling == Scaling::strong ? 2 * shortest_box_side : shortest_box_side;
}

bool coarsens(const Scale& scale) {
  long odd_factor = scale.side;
  while (odd_factor % 2 == 0) odd_factor /= 2;
  return scale.side >= shortest_side(scale.scaling) && odd_factor <= largest_odd_factor;
}

bool divides(long side, long ranks) {
  const Point grid = rank_grid(ranks);
  return std::all_of(grid.begin(), grid.end(), [&](long parts) {
    return side % (2 * parts) == 0 && side / parts >= shortest_box_side;
  });
}

// The nearest numbers on either side of `number`, from 1 to `most`, that work.
std::string nearest(long number, long most, const std::function<bool(long)>& works) {
  long below = number - 1, above = number + 1;
  while (below >= 1 && !works(below)) --below;
  while (above <= most && !works(above)) ++above;
  return (below >= 1 ? std::to_string(below) : "") + (below >= 1 && above <= most ? " or " : "") +
         (above <= most ? std::to_string(above) : "");
}

}  // namespace

long least_prime_factor(long number) {
  for (long factor = 2; factor * factor <= number; ++factor) {
    if (number % factor == 0) return factor;
  }
  return number;
}

std::string side_fault(const Scale& scale) {
  if (coarsens(scale)) return "";
  const auto works = [&](long side) {
    return coarsens({scale.scaling, side});
  };
  return "a side of " + std::to_string(scale.side) +
         " cells cannot be coarsened: it must be a power of two times 1, 3, 5 or 7, and at least " +
         std::to_string(shortest_side(scale.scaling)) + "; try " +
         nearest(scale.side, longest_side, works);
}

std::string ranks_fault(const Scale& scale, int ranks) {
  if (scale.scaling == Scaling::weak || divides(scale.side, ranks)) return "";
  const std::string counts =
      nearest(ranks, 2L * ranks, [&](long count) { return divides(scale.side, count); });
  const std::string sides = nearest(scale.side, longest_side, [&](long side) {
    return coarsens({Scaling::strong, side}) && divides(side, ranks);
  });
  return std::to_string(ranks) + " ranks cannot share a cube of side " +
         std::to_string(scale.side) + " in equal boxes with even sides of at least " +
         std::to_string(shortest_box_side) + "; use " + counts + " ranks, " +
         (sides.empty() ? "" : "or set cells to " + sides + ", ") +
         "or set cells_per_rank, which takes any number of ranks";
}

Grid make_grid(const Scale& scale, int ranks) {
  Grid grid{scale.scaling, {scale.side, scale.side, scale.side}, rank_grid(ranks)};
  if (scale.scaling == Scaling::weak) {
    for (int axis = 0; axis < 3; ++axis) grid.cells[axis] *= grid.ranks[axis];
  }
  return grid;
}

}  // namespace pgaswatch::multigrid
