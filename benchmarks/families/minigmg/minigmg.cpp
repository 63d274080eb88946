#include "families/minigmg/minigmg.hpp"

#include <cmath>

#include "multigrid/benchmark.hpp"

namespace pgaswatch::minigmg {
namespace {

constexpr int cycles = 10;
constexpr double min_reduction_factor = 4;  // of each cycle
constexpr double rounding_floor = 1e-9;     // as a share of the first residual
constexpr double turn = 2 * M_PI;

// The shifts leave no symmetry that could hide a face sent the wrong way.
Profile wave(int axis, double x) {
  const double angle = turn * x + 0.5 + axis;
  return {std::sin(angle), turn * std::cos(angle), -turn * turn * std::sin(angle)};
}

double alpha(const Position& at) { return 1 + 0.5 * std::cos(turn * (at[0] - at[1])); }

Coefficient beta(const Position& at) {
  const double angle = turn * (at[0] + at[1]), slope = 0.5 * turn * std::cos(angle);
  const double depth = turn * at[2];
  return {2 + 0.5 * std::sin(angle) + 0.5 * std::sin(depth),
          {slope, slope, 0.5 * turn * std::cos(depth)}};
}

std::vector<double> solve(Solver& solver) {
  std::vector<double> residuals{solver.residual_norm()};
  for (int cycle = 0; cycle < cycles; ++cycle) {
    solver.v_cycle();
    residuals.push_back(solver.residual_norm());
  }
  return residuals;
}

Verdict judge(Solver&, const Answer& answer) {
  const std::vector<double>& norms = answer.residuals;
  // The first cycle's piecewise-constant correction leaves a residual that grows as 1/h.
  for (int cycle = 2; cycle <= cycles; ++cycle) {
    if (norms[cycle] <= norms[cycle - 1] / min_reduction_factor) continue;
    if (norms[cycle] <= rounding_floor * norms[0]) continue;
    return {"V-cycle " + std::to_string(cycle) + " took the residual from " +
                rounded(norms[cycle - 1]) + " to " + rounded(norms[cycle]) +
                "; it must fall by a factor of " + rounded(min_reduction_factor),
            {}};
  }
  return {};
}

Family family() {
  Family family{};
  family.problem = {true, alpha, beta, wave};
  family.smoother = Smoother::red_black;
  family.coarsening = Coarsening::in_place;
  family.smoke = {{Scaling::strong, 16}, {Scaling::weak, 16}};
  family.nightly = {{Scaling::strong, 128}, {Scaling::weak, 64}};
  family.paper = {{Scaling::weak, 64}, {Scaling::weak, 128}};
  family.solve = solve;
  family.judge = judge;
  family.error_bound = 5;
  family.repeatability = 1e-6;  // a runtime may add the bottom's dot products in any order
  return family;
}

}  // namespace

Footprint footprint(const Session& session) { return multigrid::footprint(family(), session); }

void measure(Session& session, double* heap, Deliver deliver, Sum sum) {
  multigrid::measure(family(), session, heap, deliver, sum);
}

}  // namespace pgaswatch::minigmg
