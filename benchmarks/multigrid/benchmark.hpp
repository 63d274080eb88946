// Measures and verifies a family's solve, at each of its scales.
#pragma once

#include <string>
#include <vector>

#include "harness/measurement.hpp"
#include "multigrid/solver.hpp"

namespace pgaswatch::multigrid {

struct Answer {
  std::vector<double> residuals;
  double error;
};

struct Family {
  Problem problem;
  Smoother smoother;
  Coarsening coarsening;
  std::vector<Scale> smoke, nightly, paper;

  // Timed; starts from zero. Returns the residual norms that it took along the way.
  std::vector<double> (*solve)(Solver&);
  // Untimed; may go on with the solver. Says how the solve fell short, if it did.
  Verdict (*judge)(Solver&, const Answer&);

  double error_bound;    // in units of h²
  double repeatability;  // by what share two solves' norms may differ
};

Footprint footprint(const Family& family, const Session& session);
void measure(const Family& family, Session& session, double* heap, Deliver deliver, Sum sum);

// To three digits, for a message.
std::string rounded(double value);

}  // namespace pgaswatch::multigrid
