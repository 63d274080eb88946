#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

// Calls take(i, residual) along one pencil. The stencil is a copy, which no store can alias.
template <class Take>
[[gnu::always_inline]] inline void for_each_residual(const Stencil stencil, const Pencil pencil,
                                                     const double* u, const double* rhs,
                                                     const Take& take) {
  if (stencil.alpha) {
    sweep(stencil, pencil, u, rhs, stencil.alpha, [&](long i) {
      take(i, rhs[pencil.first + i] - row<true>(stencil, u, pencil.first + i).product);
    });
  } else {
    sweep(stencil, pencil, u, rhs, nullptr, [&](long i) {
      take(i, rhs[pencil.first + i] - row<false>(stencil, u, pencil.first + i).product);
    });
  }
}

PGASWATCH_VECTORISED
void add_residuals(const Stencil& stencil, Pencil pencil, const double* u, const double* rhs,
                   double* sums) {
  for_each_residual(stencil, pencil, u, rhs, [=](long i, double value) { sums[i] += value; });
}

PGASWATCH_VECTORISED
void add_squares(const Stencil& stencil, Pencil pencil, const double* u, const double* rhs,
                 double* sums) {
  for_each_residual(stencil, pencil, u, rhs,
                    [=](long i, double value) { sums[i] += value * value; });
}

// Leaves `sums` zero for the next two planes.
PGASWATCH_VECTORISED
void flush_means(double* sums, long length, double* coarse) {
#pragma omp simd
  for (long i = 0; i < length / 2; ++i) {
    coarse[i] = (sums[2 * i] + sums[2 * i + 1]) / 8;
    sums[2 * i] = sums[2 * i + 1] = 0;
  }
}

}  // namespace

void apply(const Stencil& stencil, const double* u, double* result) {
  const Box& box = stencil.box;
  for_each_tile(box.size, [&](const Tile& tile) {
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        for (long cell = box.at(j, k); cell < box.at(j, k) + box.size[0]; ++cell) {
          result[cell] =
              (stencil.alpha ? row<true>(stencil, u, cell) : row<false>(stencil, u, cell)).product;
        }
      }
    }
  });
}

double residual_squares(const Stencil& stencil, const double* u, const double* rhs) {
  const Box& box = stencil.box;
  return sum_over_tiles(box.size, [&](const Tile& tile) {
    std::vector<double> squares(box.size[0]);
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        add_squares(stencil, pencil_at(box, tile, j, k), u, rhs, squares.data());
      }
    }
    double total = 0;
    for (const double square : squares) total += square;
    return total;
  });
}

void restrict_residual(const Stencil& stencil, const double* u, const double* rhs,
                       const Box& coarse_box, double* coarse) {
  const Box& box = stencil.box;
  const long length = box.size[0];
  for_each_tile(box.size, [&](const Tile& tile) {
    // A plane's sums wait for the next plane's, so that each field is read in one stream.
    std::vector<double> plane_sums((tile.j_end - tile.j_begin) / 2 * length);
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        double* const sums = &plane_sums[(j - tile.j_begin) / 2 * length];
        add_residuals(stencil, pencil_at(box, tile, j, k), u, rhs, sums);
        if (j & k & 1) flush_means(sums, length, coarse + coarse_box.at(j / 2, k / 2));
      }
    }
  });
}

}  // namespace pgaswatch::multigrid
