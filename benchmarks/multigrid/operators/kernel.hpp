// What the operators' inner loops share.
#pragma once

#include <vector>

#include "multigrid/operators.hpp"
#include "multigrid/threads.hpp"

// Compiles a function for several instruction sets. The node that runs it picks one, so it does not
// matter which node built it.
#if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
#define PGASWATCH_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define PGASWATCH_VECTORISED
#endif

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

}  // namespace pgaswatch::multigrid
