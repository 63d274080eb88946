#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

// Adds the residual along one pencil to `sums`.
PGASWATCH_VECTORISED
void add_residual(const Stencil& shared, const Pencil pencil, const double* u, const double* rhs,
                  double* sums) {
  const Stencil stencil = shared;  // no store can alias a copy
  if (stencil.alpha) {
    sweep(stencil, pencil, u, rhs, stencil.alpha, [&](long i) {
      sums[i] += rhs[pencil.first + i] - row<true>(stencil, u, pencil.first + i).product;
    });
  } else {
    sweep(stencil, pencil, u, rhs, nullptr, [&](long i) {
      sums[i] += rhs[pencil.first + i] - row<false>(stencil, u, pencil.first + i).product;
    });
  }
}

// Both of these leave `sums` zero for the next pencil.
PGASWATCH_VECTORISED
void drain_squares(double* sums, long length, double* squares) {
#pragma omp simd
  for (long i = 0; i < length; ++i) {
    squares[i] += sums[i] * sums[i];
    sums[i] = 0;
  }
}

PGASWATCH_VECTORISED
void drain_means(double* sums, long length, double* coarse) {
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
    std::vector<double> sums(box.size[0]), squares(box.size[0]);
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      for (long j = tile.j_begin; j < tile.j_end; ++j) {
        add_residual(stencil, pencil_at(box, tile, j, k), u, rhs, sums.data());
        drain_squares(sums.data(), box.size[0], squares.data());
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
        add_residual(stencil, pencil_at(box, tile, j, k), u, rhs, sums);
        if (j & k & 1) drain_means(sums, length, coarse + coarse_box.at(j / 2, k / 2));
      }
    }
  });
}

}  // namespace pgaswatch::multigrid
