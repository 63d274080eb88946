// The levels of a grid, their places in the heap, and the plans of all their exchanges.
#pragma once

#include <optional>
#include <vector>

#include "multigrid/exchange.hpp"
#include "multigrid/grid.hpp"

namespace pgaswatch::multigrid {

enum class Coarsening {
  in_place,  // every rank keeps its part of every level, down to four cells a side
  gathered,  // boxes merge as they shrink, and one rank has the bottom
};

struct Plan {
  bool needed = false;  // some rank has a message
  std::vector<Message> sends, receives;
  std::optional<Message> own_part;  // of a gather or a scatter; never goes to the runtime
};

// A field in the heap, by the offset of its first cell, and the exchange that fills its faces.
struct SharedField {
  long offset = 0;
  Plan faces;
};

// Where the next coarser level has fewer ranks: this rank's part of it, on the way there and back.
struct Staging {
  Box box;
  long rhs, solution;
  Plan gather, scatter;
};

struct LevelLayout {
  Point cells, ranks;
  Box box;
  std::optional<Domain> own;  // none on a rank that has no box on this level
  SharedField solution, scratch;
  long rhs = 0;
  Plan surroundings;  // the solution's faces, edges and corners
  std::optional<Staging> staging;
};

struct Layout {
  std::vector<LevelLayout> levels;  // finest first
  Footprint footprint;
};

Layout plan_layout(const Grid& grid, Coarsening coarsening, bool periodic, int rank);

}  // namespace pgaswatch::multigrid
