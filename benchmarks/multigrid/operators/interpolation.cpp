#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

PGASWATCH_VECTORISED
void add_twice(const double* coarse, long length, double* fine) {
#pragma omp simd
  for (long i = 0; i < length; ++i) {
    fine[2 * i] += coarse[i];
    fine[2 * i + 1] += coarse[i];
  }
}

// Along one axis, a fine cell lies between its own coarse cell and one neighbour of that.
struct Blend {
  double own, neighbour;
  long toward;
};

Blend blend(long fine_index, long fine_cells, const std::array<bool, 2>& walls, long stride) {
  const bool at_wall = (fine_index == 0 && walls[0]) || (fine_index == fine_cells - 1 && walls[1]);
  if (at_wall) return {0.5, 0, 0};
  return {0.75, 0.25, fine_index % 2 ? stride : -stride};
}

// `line` has room for a ghost at each end.
PGASWATCH_VECTORISED
void interpolate_pencil(const double* coarse, long length, const Blend j, const Blend k,
                        const std::array<bool, 2> walls, double* line, double* fine) {
#pragma omp simd
  for (long i = -1; i <= length; ++i) {
    const double* const cell = coarse + i;
    line[i] = k.own * (j.own * cell[0] + j.neighbour * cell[j.toward]) +
              k.neighbour * (j.own * cell[k.toward] + j.neighbour * cell[j.toward + k.toward]);
  }
  if (walls[0]) line[-1] = -line[0];
  if (walls[1]) line[length] = -line[length - 1];
#pragma omp simd
  for (long i = 0; i < length; ++i) {
    fine[2 * i] = 0.75 * line[i] + 0.25 * line[i - 1];
    fine[2 * i + 1] = 0.75 * line[i] + 0.25 * line[i + 1];
  }
}

}  // namespace

void add_correction(const Box& coarse_box, const double* coarse, const Box& box, double* fine) {
  for_each_tile(box.size, [&](const Tile& tile) {
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        add_twice(coarse + coarse_box.at(j / 2, k / 2), coarse_box.size[0], fine + box.at(j, k));
      }
    }
  });
}

void interpolate(const Box& coarse_box, const double* coarse, const Walls& walls, const Box& box,
                 double* fine) {
  for_each_tile(box.size, [&](const Tile& tile) {
    std::vector<double> line(coarse_box.size[0] + 2);
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        interpolate_pencil(coarse + coarse_box.at(j / 2, k / 2), coarse_box.size[0],
                           blend(j, box.size[1], walls[1], coarse_box.pencil),
                           blend(k, box.size[2], walls[2], coarse_box.plane), walls[0], &line[1],
                           fine + box.at(j, k));
      }
    }
  });
}

}  // namespace pgaswatch::multigrid
