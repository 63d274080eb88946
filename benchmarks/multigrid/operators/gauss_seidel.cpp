#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

PGASWATCH_VECTORISED
void relax(const Stencil stencil, const Tile tile, double* u, const double* rhs, int parity) {
  const long length = stencil.box.size[0];
  // Stores wait for the end of the pencil: a vector load that overlapped one would stall.
  std::vector<double> buffer((length + 1) / 2);
  double* const updated = buffer.data();
  for (long k = tile.k_begin; k < tile.k_end; ++k) {
    for (long j = tile.j_begin; j < tile.j_end; ++j) {
      const long skip = (j + k + parity) & 1;
      const long first = stencil.box.at(j, k) + skip, count = (length - skip + 1) / 2;
#pragma omp simd
      for (long n = 0; n < count; ++n) {
        const long cell = first + 2 * n;
        const auto [product, diagonal] = row<true>(stencil, u, cell);
        updated[n] = u[cell] + (rhs[cell] - product) / diagonal;
      }
      for (long n = 0; n < count; ++n) u[first + 2 * n] = updated[n];
    }
  }
}

}  // namespace

void gauss_seidel(const Stencil& stencil, double* u, const double* rhs, int parity) {
  for_each_tile(stencil.box.size, [&](const Tile& tile) { relax(stencil, tile, u, rhs, parity); });
}

}  // namespace pgaswatch::multigrid
