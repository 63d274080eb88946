// The problem classes of NAS FT.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "families/ft/ft.hpp"

namespace pgaswatch::ft {

struct ProblemClass {
  std::string name;
  std::size_t nx, ny, nz;
  std::vector<Complex> checksums;  // one for each time step

  std::size_t points() const { return nx * ny * nz; }
};

const ProblemClass& problem_class(const std::string& name);

}  // namespace pgaswatch::ft
