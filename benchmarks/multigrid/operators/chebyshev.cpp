#include "multigrid/operators/kernel.hpp"

namespace pgaswatch::multigrid {
namespace {

PGASWATCH_VECTORISED
void advance(const Stencil stencil, const Tile tile, const double* u, double* other,
             const double* rhs, const ChebyshevStep step) {
  // The first step has no earlier iterate, and `other` may then hold anything.
  const double* const earlier = step.momentum == 0 ? u : other;
  for (long k = tile.k_begin; k < tile.k_end; ++k) {
    for (long j = tile.j_begin; j < tile.j_end; ++j) {
      const long first = stencil.box.at(j, k);
      sweep(stencil, first, u, rhs, other, [&](long i, long) {
        const long cell = first + i;
        const auto [product, diagonal] = row<false>(stencil, u, cell);
        other[cell] = u[cell] + step.momentum * (u[cell] - earlier[cell]) +
                      step.damping * (rhs[cell] - product) / diagonal;
      });
    }
  }
}

}  // namespace

// Gershgorin's theorem bounds the eigenvalues of D⁻¹A by 2. The polynomial damps the upper seven
// eighths of that range, and leaves the rest to coarser levels.
std::array<ChebyshevStep, chebyshev_degree> chebyshev_steps() {
  constexpr double highest = 2, lowest = highest / 8;
  constexpr double centre = (highest + lowest) / 2, radius = (highest - lowest) / 2;
  std::array<ChebyshevStep, chebyshev_degree> steps{{{0, 1 / centre}}};
  double ratio = radius / centre;
  for (int n = 1; n < chebyshev_degree; ++n) {
    const double next = 1 / (2 * centre / radius - ratio);
    steps[n] = {next * ratio, 2 * next / radius};
    ratio = next;
  }
  return steps;
}

void chebyshev(const Stencil& stencil, const double* u, double* other, const double* rhs,
               ChebyshevStep step) {
  for_each_tile(stencil.box.size,
                [&](const Tile& tile) { advance(stencil, tile, u, other, rhs, step); });
}

}  // namespace pgaswatch::multigrid
