#include "families/halo/cells.hpp"

#include <algorithm>
#include <numeric>

#include "harness/scramble.hpp"
#include "harness/world.hpp"

namespace pgaswatch::halo {
namespace {

constexpr Word blank = 0;

// Consecutive cells that all lie outside their box along the same number of axes.
struct Run {
  std::size_t offset, length;
  Word first_index;  // in the whole grid
  int axes_outside;
};

template <class Visit>
void for_each_run(const Mesh& mesh, const Visit& visit) {
  const Point& grid = mesh.cells();
  const int rank = world::rank();
  for (const Box& box : mesh.boxes()) {
    if (box.owner != rank) continue;
    const auto outside = [&](int axis, long at) {
      return at < box.cells.low[axis] || at >= box.cells.high[axis];
    };
    const auto wrapped = [&](int axis, long at) -> Word {
      return at < 0 ? at + grid[axis] : at < grid[axis] ? at : at - grid[axis];
    };
    const long ends[] = {box.padded.low[0], box.cells.low[0], box.cells.high[0],
                         box.padded.high[0]};
    for (long k = box.padded.low[2]; k < box.padded.high[2]; ++k) {
      for (long j = box.padded.low[1]; j < box.padded.high[1]; ++j) {
        for (const int part : {0, 1, 2}) {
          const long i = ends[part];
          visit(Run{box.from({i, j, k}).offset, static_cast<std::size_t>(ends[part + 1] - i),
                    wrapped(0, i) + grid[0] * (wrapped(1, j) + grid[1] * wrapped(2, k)),
                    outside(0, i) + outside(1, j) + outside(2, k)});
        }
      }
    }
  }
}

}  // namespace

void fill(const Mesh& mesh, std::uint64_t iteration, Word* array) {
  const Word base = scramble(iteration);
  for_each_run(mesh, [=](const Run& run) {
    Word* const cells = array + run.offset;
    if (run.axes_outside == 0) {
      std::iota(cells, cells + run.length, base + run.first_index);
    } else {
      std::fill_n(cells, run.length, blank);
    }
  });
}

void inspect(const Mesh& mesh, std::uint64_t iteration, const Word* array, Tally& tally) {
  const Word base = scramble(iteration);
  const bool faces_only = mesh.stencil().neighbours == 6;
  for_each_run(mesh, [&](const Run& run) {
    const bool unused = faces_only && run.axes_outside > 1;
    Word wrong = 0, sum = 0;
    for (std::size_t i = 0; i < run.length; ++i) {
      const Word cell = array[run.offset + i];
      wrong += cell != (unused ? blank : base + run.first_index + i);
      sum += cell - base;
    }
    tally.wrong_cells += wrong;
    if (unused || run.axes_outside == 0) return;
    tally.ghost_cells += run.length;
    tally.index_sum += sum;
  });
}

}  // namespace pgaswatch::halo
