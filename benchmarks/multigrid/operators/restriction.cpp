#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

PGASWATCH_VECTORISED
void average(const Box box, const double* fine, double* coarse) {
#pragma omp simd
  for (long i = 0; i < box.size[0] / 2; ++i) {
    const auto pair = [&](long j, long k) {
      return fine[box.at(j, k) + 2 * i] + fine[box.at(j, k) + 2 * i + 1];
    };
    coarse[i] = (pair(0, 0) + pair(1, 0) + pair(0, 1) + pair(1, 1)) / 8;
  }
}

}  // namespace

void restrict_field(const Box& box, const double* fine, const Box& coarse_box, double* coarse) {
  for_each_tile(box.size, [&](const Tile& tile) {
    for (long k = tile.k_begin; k < tile.k_end; k += 2) {
      for (long j = tile.j_begin; j < tile.j_end; j += 2) {
        average(box, fine + box.at(j, k), coarse + coarse_box.at(j / 2, k / 2));
      }
    }
  });
}

void zero_cells(const Box& box, double* field) {
  for_each_tile(box.size, [&](const Tile& tile) {
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        std::fill_n(field + box.at(j, k), box.size[0], 0.0);
      }
    }
  });
}

}  // namespace pgaswatch::multigrid
