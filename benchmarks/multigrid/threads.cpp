#include "multigrid/threads.hpp"

#include <cstdlib>
#include <vector>

#include "harness/world.hpp"

#ifdef _OPENMP
#include <omp.h>
#endif

namespace pgaswatch::multigrid {
namespace {

// A sweep through k reuses three planes of a tile, from the last-level cache. Tiles that fit the
// second level are slower, since each of their planes restarts the hardware prefetcher.
constexpr long tile_plane_cells = 65536;
// Below this, waking the threads takes longer than the work.
constexpr long least_shared_cells = 8192;

std::vector<double> partial_sums(1);

double sum_over_planes(const Point& size, long k_begin, long k_end,
                       FunctionRef<double(const Tile&)> work) {
  const long rows = size[0] < tile_plane_cells / 2 ? tile_plane_cells / size[0] / 2 * 2 : 2;
  double sum = 0;
  for (long j = 0; j < size[1]; j += rows) {
    sum += work({j, j + rows < size[1] ? j + rows : size[1], k_begin, k_end});
  }
  return sum;
}

#ifdef _OPENMP
[[maybe_unused]] const bool announced = world::has_threads = true;
#endif

}  // namespace

int start_threads([[maybe_unused]] int cores) {
#ifdef _OPENMP
  const char* const chosen = std::getenv("OMP_NUM_THREADS");
  if (!chosen || !*chosen) omp_set_num_threads(cores);
  partial_sums.resize(omp_get_max_threads());
#endif
  return static_cast<int>(partial_sums.size());
}

double sum_over_tiles(const Point& size, FunctionRef<double(const Tile&)> work) {
  const long shares = partial_sums.size();
  if (shares == 1 || volume(size) < least_shared_cells) {
    return sum_over_planes(size, 0, size[2], work);
  }
  const auto first_plane = [&](long share) {
    return share == shares ? size[2] : size[2] / 2 * share / shares * 2;
  };
#ifdef _OPENMP
#pragma omp parallel for schedule(static)
#endif
  for (long share = 0; share < shares; ++share) {
    partial_sums[share] = sum_over_planes(size, first_plane(share), first_plane(share + 1), work);
  }
  double sum = 0;
  for (const double partial : partial_sums) sum += partial;
  return sum;
}

void for_each_tile(const Point& size, FunctionRef<void(const Tile&)> work) {
  sum_over_tiles(size, [&](const Tile& tile) {
    work(tile);
    return 0.0;
  });
}

}  // namespace pgaswatch::multigrid
