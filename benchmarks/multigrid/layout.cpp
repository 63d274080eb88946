#include "multigrid/layout.hpp"

#include <algorithm>
#include <cstdlib>

namespace pgaswatch::multigrid {
namespace {

constexpr long bottom_box_side = 4;
constexpr long merge_below_side = 8;
constexpr long gathered_bottom_side = 2;
constexpr Point twos{2, 2, 2};

Point operator+(const Point& a, const Point& b) { return {a[0] + b[0], a[1] + b[1], a[2] + b[2]}; }
Point operator-(const Point& a, const Point& b) { return {a[0] - b[0], a[1] - b[1], a[2] - b[2]}; }
Point operator*(const Point& a, const Point& b) { return {a[0] * b[0], a[1] * b[1], a[2] * b[2]}; }
Point operator/(const Point& a, const Point& b) { return {a[0] / b[0], a[1] / b[1], a[2] / b[2]}; }

Point unflatten(long index, const Point& size) {
  return {index % size[0], index / size[0] % size[1], index / size[0] / size[1]};
}

bool halves(const Point& size, long least) {
  return std::all_of(size.begin(), size.end(),
                     [&](long side) { return side % 2 == 0 && side / 2 >= least; });
}

bool is_bottom(const Grid& level, Coarsening coarsening) {
  if (coarsening == Coarsening::gathered) return !halves(level.cells, gathered_bottom_side);
  // A fixed cube stops where eight boxes would, so that 1 to 8 ranks do the same arithmetic.
  if (level.scaling == Scaling::strong && !halves(level.cells, 2 * bottom_box_side)) return true;
  return !halves(level.cells / level.ranks, bottom_box_side);
}

Grid coarser(Grid level, Coarsening coarsening) {
  level.cells = level.cells / twos;
  if (coarsening == Coarsening::in_place) return level;
  if (is_bottom(level, coarsening)) level.ranks = {1, 1, 1};
  for (int axis = 0; axis < 3; ++axis) {
    const long cells = level.cells[axis];
    long& parts = level.ranks[axis];
    while (parts > 1 && (cells / parts < merge_below_side || cells % (2 * parts) != 0)) {
      parts /= least_prime_factor(parts);
    }
  }
  return level;
}

Domain domain_at(const Point& place, const Box& box) {
  return {place * box.size, place * box.size + box.size};
}

View view_at(const Point& place, const Box& box, long field) {
  return {domain_at(place, box), field, box.pencil, box.plane};
}

// Every rank reserves the same room in the same order, whether it will use it or not. A box's
// `place` is its position among the boxes of its level.
class Planner {
 public:
  Planner(const Point& ranks, bool periodic, int rank)
      : ranks_(ranks), periodic_(periodic), rank_(rank) {}

  const Footprint& footprint() const { return footprint_; }

  LevelLayout level(const Grid& grid) {
    LevelLayout level;
    level.cells = grid.cells;
    level.ranks = grid.ranks;
    level.box = Box(grid.cells / grid.ranks);
    if (owner(level, own_place(level)) == rank_) level.own = domain_at(own_place(level), level.box);
    level.solution = shared_field(level);
    level.rhs = field(level.box);
    return level;
  }

  SharedField shared_field(const LevelLayout& level) {
    const long offset = field(level.box);
    return {offset, ghosts(level, offset, 1)};
  }

  // From the neighbours that lie off this box along at most `axes` axes.
  Plan ghosts(const LevelLayout& level, long field, int axes) {
    Plan plan;
    plan.needed = periodic_ || volume(level.ranks) > 1;
    const Point here = own_place(level);
    for (long direction = 0; direction < 27; ++direction) {
      const Point step = unflatten(direction, {3, 3, 3}) - Point{1, 1, 1};
      const long distance = std::abs(step[0]) + std::abs(step[1]) + std::abs(step[2]);
      if (distance == 0 || distance > axes) continue;
      const View from = view_at(here, level.box, field);
      const View to = view_at(here + step, level.box, field);
      Message message = reserve(from, to, from.domain.intersect(to.domain.with_ghosts()));
      if (!level.own) continue;
      if ((message.peer = owner(level, here + step)) >= 0) plan.sends.push_back(message);
      // All boxes are alike, so the message from the opposite side arrives at the same offset as
      // this one.
      if ((message.peer = owner(level, here - step)) >= 0) plan.receives.push_back(message);
    }
    return plan;
  }

  Staging staging(const LevelLayout& fine, const LevelLayout& coarse) {
    const Box box(fine.box.size / twos);
    Staging staging{box, field(box), field(box), {}, {}};
    staging.gather.needed = staging.scatter.needed = true;
    const Point group = fine.ranks / coarse.ranks, merged = own_place(coarse);
    const int leader = owner(coarse, merged);
    for (long index = 0; index < volume(group); ++index) {
      const Point place = merged * group + unflatten(index, group);
      const Domain part = domain_at(place, box);
      route(
          staging.gather, owner(fine, place), leader,
          reserve(view_at(place, box, staging.rhs), view_at(merged, coarse.box, coarse.rhs), part));
      route(staging.scatter, leader, owner(fine, place),
            reserve(view_at(merged, coarse.box, coarse.solution.offset),
                    view_at(place, box, staging.solution), part.with_ghosts()));
    }
    return staging;
  }

 private:
  Point own_place(const LevelLayout& level) const {
    return unflatten(rank_, ranks_) / (ranks_ / level.ranks);
  }

  // The first rank of those whose finest boxes lie in this one, or -1 beyond a wall.
  int owner(const LevelLayout& level, Point place) const {
    for (int axis = 0; axis < 3; ++axis) {
      const long wrapped = (place[axis] + level.ranks[axis]) % level.ranks[axis];
      if (wrapped != place[axis] && !periodic_) return -1;
      place[axis] = wrapped;
    }
    const Point first = place * (ranks_ / level.ranks);
    return static_cast<int>(first[0] + ranks_[0] * (first[1] + ranks_[1] * first[2]));
  }

  long words(long count) {
    const long offset = footprint_.words;
    footprint_.words += (count + Box::line - 1) / Box::line * Box::line;
    return offset;
  }

  long field(const Box& box) { return words(box.words()) + box.first_cell(); }

  Message reserve(const View& from, const View& to, const Domain& cells) {
    const long count = volume(cells.size());
    const int slot = static_cast<int>(footprint_.slots++);
    return {-1, slot, from.over(cells), to.over(cells), words(count), words(count)};
  }

  void route(Plan& plan, int sender, int receiver, Message message) const {
    message.peer = sender == rank_ ? receiver : sender;
    if (sender == rank_ && receiver == rank_) {
      plan.own_part = message;
    } else if (sender == rank_) {
      plan.sends.push_back(message);
    } else if (receiver == rank_) {
      plan.receives.push_back(message);
    }
  }

  const Point ranks_;
  const bool periodic_;
  const int rank_;
  Footprint footprint_;
};

}  // namespace

Layout plan_layout(const Grid& finest, Coarsening coarsening, bool periodic, int rank) {
  Planner planner(finest.ranks, periodic, rank);
  const bool gathered = coarsening == Coarsening::gathered;
  std::vector<LevelLayout> levels;
  for (Grid grid = finest;; grid = coarser(grid, coarsening)) {
    LevelLayout level = planner.level(grid);
    const bool bottom = is_bottom(grid, coarsening);
    if (gathered || bottom) level.scratch = planner.shared_field(level);
    if (!levels.empty()) {
      if (gathered) level.surroundings = planner.ghosts(level, level.solution.offset, 3);
      LevelLayout& finer = levels.back();
      if (finer.ranks != level.ranks) finer.staging = planner.staging(finer, level);
    }
    levels.push_back(level);
    if (bottom) return {levels, planner.footprint()};
  }
}

}  // namespace pgaswatch::multigrid
