// The arithmetic on one box. Fields are passed by their first cell, with any ghosts filled.
#pragma once

#include "multigrid/domain.hpp"

namespace pgaswatch::multigrid {

// A u = αu − ∇·(β∇u), with seven points. A wall's ghosts stay zero and its β is doubled, which is
// the same as mirroring u with the opposite sign.
struct Stencil {
  Box box;
  const double* alpha;                // null where the equation has no such term
  std::array<const double*, 3> beta;  // β/h² on each cell's low face, by axis
};

// Updates the cells whose i + j + k has the given parity. Needs α.
void gauss_seidel(const Stencil& stencil, double* u, const double* rhs, int parity);

struct ChebyshevStep {
  double momentum, damping;
};
constexpr int chebyshev_degree = 4;
std::array<ChebyshevStep, chebyshev_degree> chebyshev_steps();

// `other` holds the iterate before `u`, and receives the one after. Takes no α.
void chebyshev(const Stencil& stencil, const double* u, double* other, const double* rhs,
               ChebyshevStep step);

void apply(const Stencil& stencil, const double* u, double* result);
double residual_squares(const Stencil& stencil, const double* u, const double* rhs);

// Each coarse cell gets the mean of its eight fine ones. The residual is never stored.
void restrict_residual(const Stencil& stencil, const double* u, const double* rhs,
                       const Box& coarse_box, double* coarse);
void restrict_field(const Box& box, const double* fine, const Box& coarse_box, double* coarse);

// Adds each coarse cell to its eight fine ones.
void add_correction(const Box& coarse_box, const double* coarse, const Box& box, double* fine);

// Whether a box's low and high side are walls, by axis.
using Walls = std::array<std::array<bool, 2>, 3>;

// Trilinear, so it reads the ghosts at edges and corners too.
void interpolate(const Box& coarse_box, const double* coarse, const Walls& walls, const Box& box,
                 double* fine);

// Leaves the ghosts, into which a neighbour may already be putting.
void zero_cells(const Box& box, double* field);

}  // namespace pgaswatch::multigrid
