// Prints how far each multigrid kernel is from a plain loop, on random fields.
//
// usage: compare_operators I J K
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>

#include "multigrid/fields.hpp"
#include "multigrid/operators.hpp"
#include "multigrid/threads.hpp"

using namespace pgaswatch::multigrid;

namespace {

struct Plain {
  double residual, diagonal;
};

Plain plain(const Stencil& stencil, const double* u, const double* rhs, long cell) {
  const long strides[] = {1, stencil.box.pencil, stencil.box.plane};
  Plain result{rhs[cell], stencil.alpha ? stencil.alpha[cell] : 0};
  for (int axis = 0; axis < 3; ++axis) {
    const long stride = strides[axis];
    const double low = stencil.beta[axis][cell], high = stencil.beta[axis][cell + stride];
    result.residual += low * u[cell - stride] + high * u[cell + stride];
    result.diagonal += low + high;
  }
  result.residual -= result.diagonal * u[cell];
  return result;
}

template <class Visit>
void for_each_cell(const Box& box, const Visit& visit) {
  for (long k = 0; k < box.size[2]; ++k) {
    for (long j = 0; j < box.size[1]; ++j) {
      for (long i = 0; i < box.size[0]; ++i) visit(i, j, k, box.at(j, k) + i);
    }
  }
}

// Ghosts count too, since no kernel may write them.
void compare(const char* name, const Box& box, const double* found, const double* expected) {
  double squares = 0;
  for (long word = -box.first_cell(); word < box.words() - box.first_cell(); ++word) {
    squares += (found[word] - expected[word]) * (found[word] - expected[word]);
  }
  std::printf("%s %g\n", name, std::sqrt(squares));
}

void compare_residuals(const Stencil& stencil, const double* u, const double* rhs) {
  const Box& box = stencil.box;
  const Box coarse_box({box.size[0] / 2, box.size[1] / 2, box.size[2] / 2});
  const Fields coarse(coarse_box, 2);
  double squares = 0;
  for_each_cell(box, [&](long i, long j, long k, long cell) {
    const double residual = plain(stencil, u, rhs, cell).residual;
    const long coarse_cell = coarse_box.at(j / 2, k / 2) + i / 2;
    squares += residual * residual;
    coarse[0][coarse_cell] = 1;  // must be overwritten
    coarse[1][coarse_cell] += residual / 8;
  });
  std::printf("residual_norm %g\n", std::abs(residual_squares(stencil, u, rhs) / squares - 1));
  restrict_residual(stencil, u, rhs, coarse_box, coarse[0]);
  compare("restrict_residual", coarse_box, coarse[0], coarse[1]);
}

}  // namespace

int main(int, char** argv) {
  start_threads(2);
  const Box box({std::atol(argv[1]), std::atol(argv[2]), std::atol(argv[3])});
  const Fields fields(box, 8);
  double *const rhs = fields[4], *const u = fields[5], *const other = fields[6];
  double* const expected = fields[7];
  for (long word = 0; word < 7 * box.words(); ++word) {
    fields[0][word - box.first_cell()] = 1 + drand48();
  }
  const auto start_from = [&](const double* field) {
    std::copy_n(field - box.first_cell(), box.words(), expected - box.first_cell());
  };
  const Stencil poisson{box, nullptr, {fields[0], fields[1], fields[2]}};
  const Stencil helmholtz{box, fields[3], poisson.beta};

  compare_residuals(poisson, u, rhs);
  compare_residuals(helmholtz, u, rhs);

  const ChebyshevStep step = chebyshev_steps()[1];
  start_from(other);
  for_each_cell(box, [&](long, long, long, long cell) {
    const auto [residual, diagonal] = plain(poisson, u, rhs, cell);
    expected[cell] =
        u[cell] + step.momentum * (u[cell] - other[cell]) + step.damping * residual / diagonal;
  });
  chebyshev(poisson, u, other, rhs, step);
  compare("chebyshev", box, other, expected);

  start_from(u);
  for_each_cell(box, [&](long i, long j, long k, long cell) {
    const auto [residual, diagonal] = plain(helmholtz, u, rhs, cell);
    if ((i + j + k) % 2) expected[cell] += residual / diagonal;
  });
  gauss_seidel(helmholtz, u, rhs, 1);
  compare("gauss_seidel", box, u, expected);
}
