#include "multigrid/problem.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "multigrid/threads.hpp"

namespace pgaswatch::multigrid {
namespace {

// The shortest side of the grid has length 1.
double cells_per_length(const Patch& patch) {
  return *std::min_element(patch.cells.begin(), patch.cells.end());
}

// `within` is from the cell's low corner, in cells.
Position position(const Patch& patch, const Point& cell, const Position& within = {.5, .5, .5}) {
  Position at;
  for (int axis = 0; axis < 3; ++axis) {
    at[axis] = (patch.own.low[axis] + cell[axis] + within[axis]) / patch.cells[axis];
  }
  return at;
}

template <class Visit>
void for_each_cell(const Point& size, const Visit& visit) {
  for_each_tile(size, [&](const Tile& tile) {
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        for (long i = 0; i < size[0]; ++i) visit(Point{i, j, k});
      }
    }
  });
}

double mean_on_low_face(const Problem& problem, const Patch& patch, const Point& cell, int axis,
                        int samples) {
  double sum = 0;
  Position within{};
  for (int across = 0; across < samples; ++across) {
    for (int along = 0; along < samples; ++along) {
      within[(axis + 1) % 3] = (across + 0.5) / samples;
      within[(axis + 2) % 3] = (along + 0.5) / samples;
      sum += problem.beta(position(patch, cell, within)).value;
    }
  }
  return sum / (samples * samples);
}

std::array<std::vector<Profile>, 3> tabulate_profiles(const Problem& problem, const Patch& patch) {
  std::array<std::vector<Profile>, 3> profiles;
  for (int axis = 0; axis < 3; ++axis) {
    for (long index = patch.own.low[axis]; index < patch.own.high[axis]; ++index) {
      profiles[axis].push_back(problem.profile(axis, (index + 0.5) / patch.cells[axis]));
    }
  }
  return profiles;
}

}  // namespace

Walls walls(const Problem& problem, const Patch& patch) {
  Walls sides{};
  for (int axis = 0; axis < 3 && !problem.periodic; ++axis) {
    sides[axis] = {patch.own.low[axis] == 0, patch.own.high[axis] == patch.cells[axis]};
  }
  return sides;
}

Coefficients::Coefficients(const Problem& problem, const Patch& patch, int samples) {
  const Box box(patch.own.size());
  fields_ = Fields(box, problem.alpha ? 4 : 3);
  stencil_ = {box, problem.alpha ? fields_[3] : nullptr, {fields_[0], fields_[1], fields_[2]}};
  const Walls sides = walls(problem, patch);
  const double inverse_area = std::pow(cells_per_length(patch), 2);
  for (int axis = 0; axis < 3; ++axis) {
    Point faces = box.size;
    ++faces[axis];
    for_each_cell(faces, [&](const Point& cell) {
      const bool wall =
          (cell[axis] == 0 && sides[axis][0]) || (cell[axis] == box.size[axis] && sides[axis][1]);
      fields_[axis][cell[0] + box.at(cell[1], cell[2])] =
          (wall ? 2 : 1) * inverse_area * mean_on_low_face(problem, patch, cell, axis, samples);
    });
  }
  if (!problem.alpha) return;
  for_each_cell(box.size, [&](const Point& cell) {
    fields_[3][cell[0] + box.at(cell[1], cell[2])] = problem.alpha(position(patch, cell));
  });
}

void manufacture_rhs(const Problem& problem, const Patch& patch, double* rhs) {
  const Box box(patch.own.size());
  const auto profiles = tabulate_profiles(problem, patch);
  const double unit = cells_per_length(patch);
  for_each_cell(box.size, [&](const Point& cell) {
    const Position at = position(patch, cell);
    const Coefficient beta = problem.beta(at);
    const Profile u[] = {profiles[0][cell[0]], profiles[1][cell[1]], profiles[2][cell[2]]};
    double f = problem.alpha ? problem.alpha(at) * u[0].value * u[1].value * u[2].value : 0;
    for (int axis = 0; axis < 3; ++axis) {
      const double length = patch.cells[axis] / unit;
      const double across = u[(axis + 1) % 3].value * u[(axis + 2) % 3].value;
      f -= (beta.gradient[axis] * u[axis].slope + beta.value * u[axis].curvature) * across /
           (length * length);
    }
    rhs[cell[0] + box.at(cell[1], cell[2])] = f;
  });
}

double largest_error(const Problem& problem, const Patch& patch, const double* u) {
  const Box box(patch.own.size());
  const auto profiles = tabulate_profiles(problem, patch);
  double largest = 0;
  for (long k = 0; k < box.size[2]; ++k) {
    for (long j = 0; j < box.size[1]; ++j) {
      const double across = profiles[1][j].value * profiles[2][k].value;
      for (long i = 0; i < box.size[0]; ++i) {
        const double error = std::abs(u[box.at(j, k) + i] - profiles[0][i].value * across);
        if (std::isnan(error)) return HUGE_VAL;
        largest = std::max(largest, error);
      }
    }
  }
  return largest;
}

}  // namespace pgaswatch::multigrid
