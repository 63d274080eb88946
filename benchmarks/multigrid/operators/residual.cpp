#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

// Calls take(i, lane, residual) along one pencil.
template <class Take>
[[gnu::always_inline]] inline void for_each_residual(const Stencil& stencil, long first,
                                                     const double* u, const double* rhs,
                                                     const Take& take) {
  if (stencil.alpha) {
    sweep(stencil, first, u, rhs, stencil.alpha, [&](long i, long lane) {
      take(i, lane, rhs[first + i] - product<true>(stencil, u, first + i));
    });
  } else {
    sweep(stencil, first, u, rhs, nullptr, [&](long i, long lane) {
      take(i, lane, rhs[first + i] - product<false>(stencil, u, first + i));
    });
  }
}

PGASWATCH_VECTORISED
double sum_squares(const Stencil stencil, const Tile tile, const double* u, const double* rhs) {
  double squares[Box::line] = {};
  for (long k = tile.k_begin; k < tile.k_end; ++k) {
    for (long j = tile.j_begin; j < tile.j_end; ++j) {
      for_each_residual(stencil, stencil.box.at(j, k), u, rhs,
                        [&](long, long lane, double value) { squares[lane] += value * value; });
    }
  }
  double total = 0;
  for (const double square : squares) total += square;
  return total;
}

// An even plane leaves its half of each mean in `coarse`, and the next plane adds the other.
PGASWATCH_VECTORISED
void restrict_tile(const Stencil stencil, const Tile tile, const double* u, const double* rhs,
                   const Box coarse_box, double* coarse) {
  const long length = stencil.box.size[0];
  std::vector<double> buffer(2 * length);
  double *const even = buffer.data(), *const odd = even + length;
  for (long k = tile.k_begin; k < tile.k_end; ++k) {
    for (long j = tile.j_begin; j < tile.j_end; ++j) {
      double* const residuals = j & 1 ? odd : even;
      double* const means = coarse + coarse_box.at(j / 2, k / 2);
      for_each_residual(stencil, stencil.box.at(j, k), u, rhs,
                        [&](long i, long, double value) { residuals[i] = value; });
      if (!(j & 1)) continue;
      const auto half = [&](long i) {
        return ((even[2 * i] + odd[2 * i]) + (even[2 * i + 1] + odd[2 * i + 1])) / 8;
      };
      if (k & 1) {
#pragma omp simd
        for (long i = 0; i < length / 2; ++i) means[i] += half(i);
      } else {
#pragma omp simd
        for (long i = 0; i < length / 2; ++i) means[i] = half(i);
      }
    }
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
  return sum_over_tiles(stencil.box.size,
                        [&](const Tile& tile) { return sum_squares(stencil, tile, u, rhs); });
}

void restrict_residual(const Stencil& stencil, const double* u, const double* rhs,
                       const Box& coarse_box, double* coarse) {
  for_each_tile(stencil.box.size, [&](const Tile& tile) {
    restrict_tile(stencil, tile, u, rhs, coarse_box, coarse);
  });
}

}  // namespace pgaswatch::multigrid
