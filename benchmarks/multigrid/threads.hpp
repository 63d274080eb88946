// Shares a box among a rank's threads, in tiles that fit the cache. Only the main thread
// communicates.
#pragma once

#include "harness/variant.hpp"
#include "multigrid/domain.hpp"

namespace pgaswatch::multigrid {

// Whole pencils. In a box whose sides are even, the bounds are even.
struct Tile {
  long j_begin, j_end, k_begin, k_end;
};

// Takes a thread for each core, unless OMP_NUM_THREADS is set. Returns how many it took.
int start_threads(int cores);

void for_each_tile(const Point& size, FunctionRef<void(const Tile&)> work);

// Adds in an order that depends only on the size and the number of threads.
double sum_over_tiles(const Point& size, FunctionRef<double(const Tile&)> work);

}  // namespace pgaswatch::multigrid
