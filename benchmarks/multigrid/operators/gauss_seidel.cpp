#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

PGASWATCH_VECTORISED
void relax(const Stencil stencil, const Tile tile, double* u, const double* rhs, int parity) {
  const long length = stencil.box.size[0];
  // Whole vectors cost less than picking out one colour. The other colour's results, which may
  // have read what another thread was writing, are dropped. The stores wait for the end of the
  // pencil, since a vector load that overlapped one would stall.
  std::vector<double> buffer(length);
  double* const updated = buffer.data();
  for (long k = tile.k_begin; k < tile.k_end; ++k) {
    for (long j = tile.j_begin; j < tile.j_end; ++j) {
      const long first = stencil.box.at(j, k);
      sweep(stencil, first, u, rhs, stencil.alpha, [&](long i, long) {
        const long cell = first + i;
        const auto [product, diagonal] = row<true>(stencil, u, cell);
        updated[i] = u[cell] + (rhs[cell] - product) / diagonal;
      });
#pragma GCC unroll 4
      for (long i = (j + k + parity) & 1; i < length; i += 2) u[first + i] = updated[i];
    }
  }
}

}  // namespace

void gauss_seidel(const Stencil& stencil, double* u, const double* rhs, int parity) {
  for_each_tile(stencil.box.size, [&](const Tile& tile) { relax(stencil, tile, u, rhs, parity); });
}

}  // namespace pgaswatch::multigrid
