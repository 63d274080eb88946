// The bottom solver: van der Vorst's stabilised bi-conjugate gradients.
#pragma once

#include <vector>

#include "multigrid/exchange.hpp"

namespace pgaswatch::multigrid {

// This rank's cells, without ghosts.
using Vector = std::vector<double>;

// Starts from zero, and stops once the residual has fallen a thousandfold.
Vector bicgstab(FunctionRef<void(const Vector& x, Vector& product)> multiply, Sum sum, Vector rhs);

}  // namespace pgaswatch::multigrid
