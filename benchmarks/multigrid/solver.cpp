#include "multigrid/solver.hpp"

#include <cmath>
#include <utility>

#include "harness/world.hpp"
#include "multigrid/bicgstab.hpp"

namespace pgaswatch::multigrid {
namespace {

constexpr int red_black_sweeps = 4;

Patch patch(const LevelLayout& level) { return {level.cells, *level.own}; }

}  // namespace

Solver::Solver(const Problem& problem, Smoother smoother, Layout layout, ExchangeRunner& runner)
    : problem_(problem), smoother_(smoother), runner_(runner) {
  for (LevelLayout& planned : layout.levels) {
    const int samples = levels_.empty() ? 1 : 2;  // a coarse face covers 2 × 2 finer ones
    Level& level = levels_.emplace_back(Level{std::move(planned), {}});
    if (!level.own) continue;
    level.coefficients = Coefficients(problem, patch(level), samples);
    for (const long field : {level.solution.offset, level.scratch.offset, level.rhs}) {
      if (field) clear_field(level.box, at(field));
    }
  }
  manufacture_rhs(problem, patch(levels_[0]), at(levels_[0].rhs));
  world::barrier();  // no message may arrive before its field is cleared
}

void Solver::zero_solution() { zero_cells(levels_[0].box, at(levels_[0].solution.offset)); }

Solver::CoarseCells Solver::coarse_cells(std::size_t level) const {
  if (const auto& staging = levels_[level].staging) {
    return {staging->box, at(staging->rhs), at(staging->solution)};
  }
  const Level& coarse = levels_[level + 1];
  return {coarse.box, at(coarse.rhs), at(coarse.solution.offset)};
}

void Solver::gather(std::size_t level) {
  if (const auto& staging = levels_[level].staging) runner_.exchange(staging->gather, level);
}

void Solver::scatter(std::size_t level) {
  if (const auto& staging = levels_[level].staging) runner_.exchange(staging->scatter, level);
}

void Solver::smooth(std::size_t index) {
  const Level& level = levels_[index];
  const Stencil& stencil = level.coefficients.stencil();
  if (smoother_ == Smoother::red_black) {
    const auto [i, j, k] = level.own->low;
    for (int sweep = 0; sweep < red_black_sweeps; ++sweep) {
      runner_.exchange(level.solution.faces, index);
      gauss_seidel(stencil, at(level.solution.offset), at(level.rhs), (i + j + k + sweep) & 1);
    }
    return;
  }
  static_assert(chebyshev_degree % 2 == 0, "the last iterate must land in the solution");
  const SharedField *current = &level.solution, *other = &level.scratch;
  for (const ChebyshevStep& step : chebyshev_steps()) {
    runner_.exchange(current->faces, index);
    if (level.own) chebyshev(stencil, at(current->offset), at(other->offset), at(level.rhs), step);
    std::swap(current, other);
  }
}

void Solver::solve_bottom() {
  const Level& level = levels_.back();
  if (!level.own) return;
  const Box& box = level.box;
  const View cells{*level.own, 0, box.pencil, box.plane};
  const View dense{*level.own, 0, box.size[0], box.size[0] * box.size[1]};
  double* const solution = at(level.solution.offset);
  const auto multiply = [&](const Vector& x, Vector& product) {
    copy_cells(x.data(), dense, at(level.scratch.offset), cells);
    runner_.exchange(level.scratch.faces, levels() - 1);
    apply(level.coefficients.stencil(), at(level.scratch.offset), solution);
    copy_cells(solution, cells, product.data(), dense);
  };
  const auto sum = [&](double* values, int count) {
    if (volume(level.ranks) > 1) runner_.sum(values, count);
  };
  runner_.in_bottom_phase([&] {
    Vector rhs(volume(box.size));
    copy_cells(at(level.rhs), cells, rhs.data(), dense);
    copy_cells(bicgstab(multiply, sum, rhs).data(), dense, solution, cells);
  });
}

void Solver::v_cycle(std::size_t index) {
  if (index + 1 == levels()) return solve_bottom();
  const Level &level = levels_[index], &coarse = levels_[index + 1];
  const CoarseCells coarse_part = coarse_cells(index);
  double* const solution = at(level.solution.offset);

  smooth(index);
  runner_.exchange(level.solution.faces, index);
  if (level.own) {
    restrict_residual(level.coefficients.stencil(), solution, at(level.rhs), coarse_part.box,
                      coarse_part.rhs);
  }
  gather(index);
  if (coarse.own) zero_cells(coarse.box, at(coarse.solution.offset));
  v_cycle(index + 1);
  scatter(index);
  if (level.own) add_correction(coarse_part.box, coarse_part.solution, level.box, solution);
  smooth(index);
}

void Solver::f_cycle() {
  for (std::size_t index = 0; index + 1 < levels(); ++index) {
    const Level& level = levels_[index];
    const CoarseCells coarse_part = coarse_cells(index);
    if (level.own) restrict_field(level.box, at(level.rhs), coarse_part.box, coarse_part.rhs);
    gather(index);
  }
  solve_bottom();
  for (std::size_t index = levels() - 1; index-- > 0;) {
    const Level& level = levels_[index];
    const CoarseCells coarse_part = coarse_cells(index);
    runner_.exchange(levels_[index + 1].surroundings, index + 1);
    scatter(index);
    if (level.own) {
      interpolate(coarse_part.box, coarse_part.solution, walls(problem_, patch(level)), level.box,
                  at(level.solution.offset));
    }
    v_cycle(index);
  }
}

double Solver::residual_norm() {
  const Level& finest = levels_[0];
  runner_.exchange(finest.solution.faces, 0);
  double squares =
      residual_squares(finest.coefficients.stencil(), at(finest.solution.offset), at(finest.rhs));
  runner_.sum(&squares, 1);
  return std::sqrt(squares / volume(finest.cells));
}

double Solver::error() const {
  return world::max(largest_error(problem_, patch(levels_[0]), at(levels_[0].solution.offset)));
}

}  // namespace pgaswatch::multigrid
