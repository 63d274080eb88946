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

// By first cell: a pencil, and the one that the sweep of its tile reaches two pencils later.
struct Pencil {
  long first, upcoming;
};

inline Pencil pencil_at(const Box& box, const Tile& tile, long j, long k) {
  const long first = box.at(j, k), rows = tile.j_end - tile.j_begin;
  if (j + 2 < tile.j_end) return {first, box.at(j + 2, k)};
  return {first, k + 1 < tile.k_end ? box.at(j + 2 - rows, k + 1) : first};
}

// Calls visit(i) along a pencil, a vector at a time, while the upcoming one is fetched into the
// second-level cache: the hardware's prefetcher falls behind on so many streams. `extra` is one
// more field that `visit` reads, or null.
template <class Visit>
[[gnu::always_inline]] inline void sweep(const Stencil& stencil, const Pencil& pencil,
                                         const double* u, const double* rhs, const double* extra,
                                         const Visit& visit) {
  const Box& box = stencil.box;
  const auto fetch = [&](const double* field, long i) __attribute__((always_inline)) {
    __builtin_prefetch(field + pencil.upcoming + i, 0, 2);
  };
  long start = 0;
  for (; start + Box::line <= box.size[0]; start += Box::line) {
    fetch(u + box.plane, start);
    fetch(stencil.beta[0], start);
    fetch(stencil.beta[1] + box.pencil, start);
    fetch(stencil.beta[2] + box.plane, start);
    fetch(rhs, start);
    if (extra) fetch(extra, start);
#pragma omp simd
    for (long lane = 0; lane < Box::line; ++lane) visit(start + lane);
  }
  fetch(u + box.plane, start);
  fetch(stencil.beta[0], start);
#pragma omp simd
  for (long i = start; i < box.size[0]; ++i) visit(i);
}

}  // namespace pgaswatch::multigrid
