// The finest grid, and how it is cut into one box for each rank.
#pragma once

#include <string>

#include "multigrid/domain.hpp"

namespace pgaswatch::multigrid {

enum class Scaling { strong, weak };

struct Scale {
  Scaling scaling;
  long side;  // in cells: of the whole cube if strong, of each rank's if weak
};

struct Grid {
  Scaling scaling;
  Point cells, ranks;
};

constexpr long longest_side = 4096;

// Each returns an error message that names valid values, or an empty string.
std::string side_fault(const Scale& scale);
std::string ranks_fault(const Scale& scale, int ranks);

Grid make_grid(const Scale& scale, int ranks);

long least_prime_factor(long number);

}  // namespace pgaswatch::multigrid
