#include "families/hpgmg/hpgmg.hpp"

#include <cmath>

#include "multigrid/benchmark.hpp"

namespace pgaswatch::hpgmg {
namespace {

constexpr int converging_cycles = 4;
constexpr double max_excess = 2;  // of the F-cycle's error over the converged solution's

// The solution and β are those of HPGMG-FV's second-order problem, so that errors can be compared.
// This is 2x⁶ − 6x⁵ + 5x⁴ − x², written in s = x(1 − x).
Profile polynomial(int, double x) {
  const double s = x * (1 - x), ds = 1 - 2 * x;
  const double by_s = -2 * s - 6 * s * s;
  return {-s * s * (1 + 2 * s), by_s * ds, (-2 - 12 * s) * ds * ds - 2 * by_s};
}

// Rises from 1 to 10 across a sphere about the centre.
Coefficient beta(const Position& at) {
  constexpr double middle = 5.5, half_rise = 4.5, steepness = 10, radius = 0.25;
  const double x = at[0] - 0.5, y = at[1] - 0.5, z = at[2] - 0.5;
  const double distance = std::sqrt(x * x + y * y + z * z);
  const double step = std::tanh(steepness * (distance - radius));
  const double slope = distance > 0 ? half_rise * steepness * (1 - step * step) / distance : 0;
  return {middle + half_rise * step, {slope * x, slope * y, slope * z}};
}

std::vector<double> solve(Solver& solver) {
  solver.f_cycle();
  return {solver.residual_norm()};
}

Verdict judge(Solver& solver, const Answer& answer) {
  for (int cycle = 0; cycle < converging_cycles; ++cycle) solver.v_cycle();
  const double converged = solver.error();
  Verdict verdict{"", {{"discretisation_error", converged}}};
  if (!(answer.error <= max_excess * converged)) {
    verdict.error = "the F-cycle left an error of " + rounded(answer.error) +
                    ", where the discretisation's is " + rounded(converged);
  }
  return verdict;
}

Family family() {
  Family family{};
  family.problem = {false, nullptr, beta, polynomial};
  family.smoother = Smoother::chebyshev;
  family.coarsening = Coarsening::gathered;
  family.smoke = {{Scaling::strong, 32}, {Scaling::weak, 16}};
  family.nightly = {{Scaling::strong, 128}, {Scaling::weak, 64}};
  family.paper = {{Scaling::weak, 128}};
  family.solve = solve;
  family.judge = judge;
  family.error_bound = 0.004;
  family.repeatability = 1e-12;  // only the norm itself is a sum over ranks
  return family;
}

}  // namespace

Footprint footprint(const Session& session) { return multigrid::footprint(family(), session); }

void measure(Session& session, double* heap, Deliver deliver, Sum sum) {
  multigrid::measure(family(), session, heap, deliver, sum);
}

}  // namespace pgaswatch::hpgmg
