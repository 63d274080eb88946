// An equation αu − ∇·(β∇u) = f whose f is manufactured from a known u, and its discrete form.
#pragma once

#include "multigrid/fields.hpp"
#include "multigrid/operators.hpp"

namespace pgaswatch::multigrid {

// From 0 to 1 along each axis. Cells are cubes, so a longer grid stretches the problem.
using Position = std::array<double, 3>;

struct Coefficient {
  double value;
  Position gradient;
};

struct Profile {
  double value, slope, curvature;
};

struct Problem {
  bool periodic;                     // or else u is zero on the walls
  double (*alpha)(const Position&);  // may be null
  Coefficient (*beta)(const Position&);
  Profile (*profile)(int axis, double x);  // u is the product of three
};

// One rank's part of one level.
struct Patch {
  Point cells;  // of the whole level
  Domain own;
};

Walls walls(const Problem& problem, const Patch& patch);

// The coefficients of a stencil. `samples` values along each edge of a face are averaged.
class Coefficients {
 public:
  Coefficients() = default;
  Coefficients(const Problem& problem, const Patch& patch, int samples);

  const Stencil& stencil() const { return stencil_; }

 private:
  Fields fields_;
  Stencil stencil_{};
};

void manufacture_rhs(const Problem& problem, const Patch& patch, double* rhs);

// The largest difference from the known solution; infinite if u is not a number somewhere.
double largest_error(const Problem& problem, const Patch& patch, const double* u);

}  // namespace pgaswatch::multigrid
