#include "multigrid/bicgstab.hpp"

#include <numeric>

namespace pgaswatch::multigrid {
namespace {

constexpr double reduction = 1e-3;
// A wrong message can keep it from converging. The solve then goes on, and fails verification.
constexpr int max_iterations = 1000;

double dot(const Vector& a, const Vector& b) {
  return std::inner_product(a.begin(), a.end(), b.begin(), 0.0);
}

void add_scaled(Vector& target, double scale, const Vector& source) {
  for (std::size_t i = 0; i < target.size(); ++i) target[i] += scale * source[i];
}

}  // namespace

Vector bicgstab(FunctionRef<void(const Vector&, Vector&)> multiply, Sum sum, Vector rhs) {
  const std::size_t size = rhs.size();
  Vector solution(size), residual = rhs, direction = rhs, image(size), residual_image(size);
  double rho = dot(rhs, rhs);
  sum(&rho, 1);
  const double goal = reduction * reduction * rho;
  for (int iteration = 0; iteration < max_iterations && rho != 0; ++iteration) {
    multiply(direction, image);
    double projection = dot(rhs, image);
    sum(&projection, 1);
    if (projection == 0) break;
    const double alpha = rho / projection;
    add_scaled(solution, alpha, direction);
    add_scaled(residual, -alpha, image);

    multiply(residual, residual_image);
    double fit[] = {dot(residual_image, residual), dot(residual_image, residual_image)};
    sum(fit, 2);
    if (fit[0] == 0 || fit[1] == 0) break;
    const double omega = fit[0] / fit[1];
    add_scaled(solution, omega, residual);
    add_scaled(residual, -omega, residual_image);

    double progress[] = {dot(residual, residual), dot(rhs, residual)};
    sum(progress, 2);
    if (!(progress[0] > goal)) break;
    const double beta = progress[1] / rho * alpha / omega;
    rho = progress[1];
    for (std::size_t i = 0; i < size; ++i) {
      direction[i] = residual[i] + beta * (direction[i] - omega * image[i]);
    }
  }
  return solution;
}

}  // namespace pgaswatch::multigrid
