#include "multigrid/benchmark.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "harness/memory.hpp"
#include "harness/session.hpp"
#include "harness/world.hpp"
#include "multigrid/threads.hpp"

namespace pgaswatch::multigrid {
namespace {

constexpr int warm_up_solves = 3;

const char* setting(Scaling scaling) {
  return scaling == Scaling::strong ? "cells" : "cells_per_rank";
}

std::vector<Scale> scales(const Family& family, const Session& session) {
  session.accept_settings({setting(Scaling::strong), setting(Scaling::weak)});
  std::vector<Scale> chosen;
  for (const Scaling scaling : {Scaling::strong, Scaling::weak}) {
    const auto side = session.integer_setting(setting(scaling), 1, longest_side);
    if (!side) continue;
    const Scale& scale = chosen.emplace_back(Scale{scaling, *side});
    std::string fault = side_fault(scale);
    if (fault.empty()) fault = ranks_fault(scale, world::ranks());
    if (!fault.empty()) throw UsageError(fault);
  }
  if (!chosen.empty()) return chosen;
  if (session.size() == Size::smoke) return family.smoke;
  return session.size() == Size::nightly ? family.nightly : family.paper;
}

Series series(const Scale& scale, const char* metric, const char* unit, double work) {
  const char* const scaling = scale.scaling == Scaling::strong ? "strong" : "weak";
  return {metric, {{"scaling", scaling}, {setting(scale.scaling), scale.side}}, unit, work};
}

Layout own_layout(const Family& family, const Grid& grid) {
  return plan_layout(grid, family.coarsening, family.problem.periodic, world::rank());
}

// A cycle repairs what a bad message did to the last one, so convergence alone proves little.
// One solve is therefore audited, and each timed solve has to repeat it.
struct Reference {
  Answer answer;
  Verdict verdict;
};

Reference audited_solve(const Family& family, const Grid& grid, Solver& solver,
                        ExchangeRunner& runner) {
  runner.begin_audit(solver.levels());
  solver.zero_solution();
  const Answer answer{family.solve(solver), solver.error()};
  Verdict verdict = family.judge(solver, answer);
  const double side = *std::min_element(grid.cells.begin(), grid.cells.end());
  const double bound = family.error_bound / (side * side);
  if (!runner.audit_balances()) {
    verdict.error = "the cells that were received differ from those that were sent";
  } else if (!(answer.error <= bound)) {
    verdict.error = "the solution is off by " + rounded(answer.error) +
                    "; second order allows at most " + rounded(bound);
  }
  return {answer, verdict};
}

std::string difference(const Family& family, const Answer& timed, const Answer& audited) {
  const auto differs = [&](double value, double expected, double rounding) {
    return !(std::abs(value - expected) <= family.repeatability * (expected + rounding));
  };
  for (std::size_t i = 0; i < audited.residuals.size(); ++i) {
    // The last norms of a converged solve are mostly rounding.
    if (differs(timed.residuals[i], audited.residuals[i], 1e-5 * audited.residuals[0])) {
      return "a residual norm of " + rounded(audited.residuals[i]) + " in the audited solve was " +
             rounded(timed.residuals[i] - audited.residuals[i]) + " higher in a timed one";
    }
  }
  if (!differs(timed.error, audited.error, 0)) return "";
  return "an error of " + rounded(audited.error) + " in the audited solve was " +
         rounded(timed.error - audited.error) + " higher in a timed one";
}

void measure_scale(const Family& family, const Scale& scale, Session& session,
                   ExchangeRunner& runner) {
  const Grid grid = make_grid(scale, world::ranks());
  Measurement measurement;
  measurement.series = series(scale, "solve_time", "s", 0);
  measurement.rate = series(scale, "solve_rate", "DOF/s", volume(grid.cells));
  if (const std::string fault = ranks_fault(scale, world::ranks()); !fault.empty()) {
    session.report_unsupported(measurement.series, fault);
    return session.report_unsupported(*measurement.rate, fault);
  }
  measurement.threads = start_threads(session.placement().cores);
  Solver solver(family.problem, family.smoother, own_layout(family, grid), runner);
  const Reference reference = audited_solve(family, grid, solver, runner);

  Answer answer;
  measurement.phases = {"compute", "put", "sync", "bottom"};
  measurement.warm_ups = session.size() == Size::smoke ? 0 : warm_up_solves;
  measurement.prepare = [&] {
    solver.zero_solution();
  };
  measurement.run = [&](std::uint64_t, PhaseClock& clock) {
    runner.begin_timing(solver.levels(), clock);
    answer.residuals = family.solve(solver);
    Traffic traffic;
    for (const auto& [bytes, count] : runner.tally().counts()) {
      traffic.messages += count;
      traffic.bytes += count * bytes;
    }
    return traffic;
  };
  measurement.level_seconds = &runner.level_seconds();
  measurement.message_sizes = &runner.tally().counts();
  measurement.verify = [&](std::uint64_t) {
    answer.error = solver.error();
    Verdict verdict = reference.verdict;
    if (verdict.error.empty()) verdict.error = difference(family, answer, reference.answer);
    verdict.check.add("residuals", answer.residuals);
    verdict.check.add("error", answer.error);
    verdict.check.add("grid", std::vector<long>(grid.cells.begin(), grid.cells.end()));
    verdict.check.add("threads", measurement.threads);
    return verdict;
  };
  session.measure(measurement);
}

}  // namespace

Footprint footprint(const Family& family, const Session& session) {
  Footprint most{1, 1};  // a runtime may refuse to allocate nothing
  for (const Scale& scale : scales(family, session)) {
    if (!ranks_fault(scale, world::ranks()).empty()) continue;
    const Footprint needed = own_layout(family, make_grid(scale, world::ranks())).footprint;
    most = {std::max(most.words, needed.words), std::max(most.slots, needed.slots)};
  }
  // The coefficients, which are private, take at least as much as the heap.
  require_memory(session, 2 * most.words * sizeof(double));
  return most;
}

void measure(const Family& family, Session& session, double* heap, Deliver deliver, Sum sum) {
  ExchangeRunner runner(heap, deliver, sum);
  for (const Scale& scale : scales(family, session)) measure_scale(family, scale, session, runner);
}

std::string rounded(double value) {
  char digits[32];
  std::snprintf(digits, sizeof digits, "%.3g", value);
  return digits;
}

}  // namespace pgaswatch::multigrid
