#include "families/ft/ft.hpp"

#include <algorithm>
#include <cmath>
#include <cstdio>

#include "families/ft/solver.hpp"
#include "harness/memory.hpp"

namespace pgaswatch::ft {
namespace {

constexpr double tolerance = 1e-12;

struct Grid {
  int ty;
  JsonObject params;
};

const ProblemClass& chosen_class(const Session& session) {
  session.accept_settings({"class", "ty"});
  const char* const by_size[] = {"S", "A", "D"};
  return problem_class(
      session.text_setting("class").value_or(by_size[static_cast<int>(session.size())]));
}

std::vector<Grid> grids(const Session& session, const ProblemClass& problem) {
  const int ranks = world::ranks();
  const int max_ty = std::min(problem.nx, problem.ny), max_tz = std::min(problem.ny, problem.nz);
  if ((ranks & (ranks - 1)) != 0 || ranks > max_ty * max_tz) {
    unsupported(("class " + problem.name +
                 " takes 1, 2, 4, 8 or another power of two ranks, up to " +
                 std::to_string(max_ty * max_tz))
                    .c_str());
  }
  const int min_ty = std::max(ranks / max_tz, 1);
  if (const auto ty = session.integer_setting("ty", min_ty, std::min(ranks, max_ty))) {
    if (ranks % *ty != 0) {
      throw UsageError("ty takes a power of two, not '" + std::to_string(*ty) + "'");
    }
    return {{static_cast<int>(*ty), {{"class", problem.name}, {"ty", *ty}}}};
  }
  int square_ty = min_ty;
  while (4 * square_ty * square_ty <= ranks) square_ty *= 2;
  std::vector<Grid> grids;
  if (min_ty == 1) grids.push_back({1, {{"class", problem.name}, {"layout", "1d"}}});
  if (square_ty > 1) grids.push_back({square_ty, {{"class", problem.name}, {"layout", "2d"}}});
  return grids;
}

// NAS's own count.
double megaflops(const ProblemClass& problem) {
  const double points = problem.points(), log = std::log(points);
  return 1e-6 * points *
         (14.8157 + 7.19641 * log + (5.23518 + 7.21113 * log) * problem.checksums.size());
}

// In fixed point, which the harness can add. Checksums lie near 2^9, so this keeps 58 bits.
std::vector<double> sum_over_ranks(const std::vector<Complex>& parts) {
  constexpr double scale = 0x1p49;
  std::vector<std::uint64_t> fixed;
  for (const Complex& part : parts) {
    for (const double value : {part.re, part.im}) fixed.push_back(std::llround(value * scale));
  }
  world::sum_each(fixed.data(), fixed.size());
  std::vector<double> sums;
  for (const std::uint64_t sum : fixed) sums.push_back(static_cast<std::int64_t>(sum) / scale);
  return sums;
}

Verdict compare(const ProblemClass& problem, int ty, const std::vector<Complex>& parts) {
  const std::vector<double> sums = sum_over_ranks(parts);
  std::vector<double> real, imaginary;
  Verdict verdict;
  double largest = 0;
  for (const Complex& expected : problem.checksums) {
    const double re = sums[2 * real.size()], im = sums[2 * real.size() + 1];
    real.push_back(re);
    imaginary.push_back(im);
    const double error =
        std::hypot(re - expected.re, im - expected.im) / std::hypot(expected.re, expected.im);
    largest = std::max(largest, error);
    if (error > tolerance && verdict.error.empty()) {
      char text[120];
      std::snprintf(text, sizeof text,
                    "checksum %zu differs from NAS's by a relative %.1e; the limit is %.0e",
                    real.size(), error, tolerance);
      verdict.error = text;
    }
  }
  verdict.check = {{"ty", ty},
                   {"tz", world::ranks() / ty},
                   {"real", real},
                   {"imaginary", imaginary},
                   {"error", largest}};
  return verdict;
}

}  // namespace

std::size_t heap_elements(const Session& session) {
  const ProblemClass& problem = chosen_class(session);
  if (fftw_unsupported_reason) unsupported(fftw_unsupported_reason);
  grids(session, problem);  // refuses a rank count before anything is allocated
  const std::size_t share = problem.points() / world::ranks();
  require_memory(session, (heap_arrays + 1) * share * sizeof(Complex));
  return heap_arrays * share;
}

void measure(Session& session, Complex* heap, FunctionRef<void(const Exchange&)> exchange) {
  const ProblemClass& problem = chosen_class(session);
  for (const Grid& grid : grids(session, problem)) {
    Solver solver(problem, grid.ty, heap, exchange);

    Measurement measurement;
    measurement.series = {"ft_time", grid.params};
    measurement.rate = {"ft_rate", grid.params, "Mflop/s", megaflops(problem)};
    measurement.phases = {"other", "fft", "copy", "communicate", "barrier"};
    measurement.run = [&](std::uint64_t, PhaseClock& clock) {
      return solver.run(clock);
    };
    measurement.verify = [&](std::uint64_t) {
      return compare(problem, grid.ty, solver.checksums());
    };
    session.measure(measurement);
  }
}

}  // namespace pgaswatch::ft
