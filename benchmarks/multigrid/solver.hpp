// The multigrid cycles. Every rank goes through every level, with or without a box on it.
#pragma once

#include <vector>

#include "multigrid/exchange_runner.hpp"
#include "multigrid/layout.hpp"
#include "multigrid/problem.hpp"

namespace pgaswatch::multigrid {

enum class Smoother {
  red_black,  // two sweeps of each colour, in place
  chebyshev,  // alternates between the solution and the scratch field
};

// With the Chebyshev smoother and gathered levels, no rank sends a plan's message again before it
// has heard, directly or through others, that the receiver is done with the last one. Variants that
// synchronise only once per exchange depend on that.
class Solver {
 public:
  Solver(const Problem& problem, Smoother smoother, Layout layout, ExchangeRunner& runner);

  std::size_t levels() const { return levels_.size(); }

  void zero_solution();
  void v_cycle(std::size_t level = 0);
  void f_cycle();  // needs gathered levels; ignores the solution so far

  // Collective. The root mean square.
  double residual_norm();
  // Collective, and not for timed code. The largest on any rank.
  double error() const;

 private:
  struct Level : LevelLayout {
    Coefficients coefficients;
  };

  // The next coarser level's cells that lie under this rank's box.
  struct CoarseCells {
    const Box& box;
    double *rhs, *solution;
  };

  double* at(long offset) const { return runner_.heap() + offset; }
  CoarseCells coarse_cells(std::size_t level) const;
  void gather(std::size_t level);
  void scatter(std::size_t level);
  void smooth(std::size_t level);
  void solve_bottom();

  const Problem problem_;
  const Smoother smoother_;
  ExchangeRunner& runner_;
  std::vector<Level> levels_;
};

}  // namespace pgaswatch::multigrid
