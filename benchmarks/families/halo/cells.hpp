// The cells' expected values. They depend only on coordinates, so they check the plan too.
#pragma once

#include "families/halo/mesh.hpp"

namespace pgaswatch::halo {

struct Tally {
  std::uint64_t ghost_cells = 0;
  std::uint64_t index_sum = 0;  // of the source indices that the ghost cells hold
  std::uint64_t wrong_cells = 0;
};

// Gives this rank's own cells the iteration's values, and blanks its ghost cells.
void fill(const Mesh& mesh, std::uint64_t iteration, Word* array);

// After an exchange. A cell that it should have left alone counts as wrong too, if it has changed.
void inspect(const Mesh& mesh, std::uint64_t iteration, const Word* array, Tally& tally);

}  // namespace pgaswatch::halo
