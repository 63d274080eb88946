// What the operators' inner loops share.
#pragma once

#include <vector>

#include "multigrid/operators.hpp"
#include "multigrid/threads.hpp"
#include "multigrid/vectorised.hpp"

namespace pgaswatch::multigrid {

// One row of the matrix times u, and that row's diagonal.
struct Row {
  double product, diagonal;
};

// Adding up the diagonal costs less than loading it.
template <bool with_alpha>
[[gnu::always_inline]] inline Row row(const Stencil& stencil, const double* u, long cell) {
  const long pencil = stencil.box.pencil, plane = stencil.box.plane;
  const double west = stencil.beta[0][cell], east = stencil.beta[0][cell + 1];
  const double south = stencil.beta[1][cell], north = stencil.beta[1][cell + pencil];
  const double down = stencil.beta[2][cell], up = stencil.beta[2][cell + plane];
  double diagonal = (west + east) + (south + north) + (down + up);
  if constexpr (with_alpha) diagonal += stencil.alpha[cell];
  const double neighbours = (west * u[cell - 1] + east * u[cell + 1]) +
                            (south * u[cell - pencil] + north * u[cell + pencil]) +
                            (down * u[cell - plane] + up * u[cell + plane]);
  return {diagonal * u[cell] - neighbours, diagonal};
}

// The product alone. Without the diagonal, differences take fewer operations.
template <bool with_alpha>
[[gnu::always_inline]] inline double product(const Stencil& stencil, const double* u, long cell) {
  const auto along = [&](int axis, long stride) __attribute__((always_inline)) {
    return stencil.beta[axis][cell] * (u[cell] - u[cell - stride]) +
           stencil.beta[axis][cell + stride] * (u[cell] - u[cell + stride]);
  };
  const double sum = along(0, 1) + along(1, stencil.box.pencil) + along(2, stencil.box.plane);
  return with_alpha ? sum + stencil.alpha[cell] * u[cell] : sum;
}

// Calls visit(i, lane) along the pencil that begins at `first`, a cache line at a time. `extra` is
// one more field that `visit` reads, or null.
template <class Visit>
[[gnu::always_inline]] inline void sweep(const Stencil& stencil, long first, const double* u,
                                         const double* rhs, const double* extra,
                                         const Visit& visit) {
  const Box& box = stencil.box;
  // Longer distances are no faster. This one stays within the padding at the end of a field.
  constexpr long distance = 4 * Box::line;
  const auto prefetch = [&](long i) __attribute__((always_inline)) {
    const long cell = first + i + distance;
    __builtin_prefetch(u + cell + box.plane);
    __builtin_prefetch(stencil.beta[0] + cell);
    __builtin_prefetch(stencil.beta[1] + cell + box.pencil);
    __builtin_prefetch(stencil.beta[2] + cell + box.plane);
    __builtin_prefetch(rhs + cell);
    if (extra) __builtin_prefetch(extra + cell);
  };
  long start = 0;
  for (; start + Box::line <= box.size[0]; start += Box::line) {
    prefetch(start);
#pragma omp simd
    for (long lane = 0; lane < Box::line; ++lane) visit(start + lane, lane);
  }
  prefetch(start);  // the ghosts make a pencil one line longer
#pragma omp simd
  for (long i = start; i < box.size[0]; ++i) visit(i, i - start);
}

}  // namespace pgaswatch::multigrid
