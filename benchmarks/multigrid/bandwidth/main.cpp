// Times each multigrid kernel in turn with STREAM's triad, on the same threads and the same kind
// of pages, and prints their memory traffic. Needs no runtime.
//
// usage: OMP_NUM_THREADS=N smoother-bandwidth [SIDE]
#include <algorithm>
#include <cstdio>
#include <functional>
#include <numeric>
#include <vector>

#include "harness/options.hpp"
#include "harness/phases.hpp"
#include "multigrid/fields.hpp"
#include "multigrid/operators.hpp"
#include "multigrid/operators/kernel.hpp"
#include "multigrid/threads.hpp"
#include "multigrid/vectorised.hpp"

namespace pgaswatch::multigrid {
namespace {

constexpr int rounds = 15;

struct Kernel {
  const char* name;
  // The words of a cell that must cross the memory bus: no ghosts, padding or second reads.
  double words;
  std::function<void()> sweep;
  std::vector<double> seconds = {};
};

PGASWATCH_VECTORISED
void triad(double* __restrict a, const double* __restrict b, const double* __restrict c,
           long length) {
  for (long i = 0; i < length; ++i) a[i] = b[i] + 3 * c[i];
}

// Controls for the residual kernels: the same sweep, without the stencil's arithmetic. It reads
// each of the five fields once. With `rereads` it also reads what the stencil needs of earlier
// planes, which comes from cache.
PGASWATCH_VECTORISED
double sum_fields(const Stencil stencil, const Tile tile, const double* u, const double* rhs,
                  bool rereads) {
  const Box& box = stencil.box;
  double sums[Box::line] = {};
  const auto first_reads = [&](long cell) {
    return (u[cell + box.plane] + stencil.beta[0][cell] + rhs[cell]) +
           (stencil.beta[1][cell + box.pencil] + stencil.beta[2][cell + box.plane]);
  };
  for (long k = tile.k_begin; k < tile.k_end; ++k) {
    for (long j = tile.j_begin; j < tile.j_end; ++j) {
      const long first = box.at(j, k);
      if (rereads) {
        sweep(stencil, first, u, rhs, nullptr, [&](long i, long lane) {
          const long cell = first + i;
          sums[lane] += first_reads(cell) +
                        (u[cell + box.pencil] + u[cell - box.plane] + stencil.beta[2][cell]);
        });
      } else {
        sweep(stencil, first, u, rhs, nullptr,
              [&](long i, long lane) { sums[lane] += first_reads(first + i); });
      }
    }
  }
  return std::accumulate(sums, sums + Box::line, 0.0);
}

double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return values[values.size() / 2];
}

void report(long side) {
  const int threads = start_threads(1);
  const Box box({side, side, side}), coarse_box({side / 2, side / 2, side / 2});
  const Fields fields(box, 7), coarse(coarse_box, 1);
  for (int field = 0; field < 7; ++field) {
    std::fill_n(fields[field] - box.first_cell(), box.words(), 1.0 + field);
  }
  double *const u = fields[4], *const other = fields[5], *const rhs = fields[6];
  const Stencil poisson{box, nullptr, {fields[0], fields[1], fields[2]}};
  const Stencil helmholtz{box, fields[3], poisson.beta};

  // Two words of each array a cell, so that the triad covers as much memory as a smoother.
  const Fields arrays(Box({2 * side, side, side}), 3);
  const auto stream = [&] {
    for_each_tile({2 * side * side, 1, side}, [&](const Tile& tile) {
      const long plane = 2 * side * side, first = tile.k_begin * plane;
      triad(arrays[0] + first, arrays[1] + first, arrays[2] + first,
            (tile.k_end - tile.k_begin) * plane);
    });
  };

  const auto control = [&](bool rereads) {
    sum_over_tiles(box.size,
                   [&](const Tile& tile) { return sum_fields(poisson, tile, u, rhs, rereads); });
  };

  // The triad's store first reads its cache line, so it moves four words where STREAM counts three.
  Kernel kernels[] = {
      {"triad", 2 * 4, stream},
      {"gauss_seidel", 7, [&] { gauss_seidel(helmholtz, u, rhs, 0); }},
      {"chebyshev", 7, [&] { chebyshev(poisson, u, other, rhs, chebyshev_steps()[1]); }},
      {"residual_norm", 5, [&] { residual_squares(poisson, u, rhs); }},
      {"restrict_residual", 5.25,
       [&] { restrict_residual(poisson, u, rhs, coarse_box, coarse[0]); }},
      {"reads", 5, [&] { control(false); }},
      {"reads_and_rereads", 5, [&] { control(true); }},
  };
  for (int round = 0; round < rounds; ++round) {
    for (Kernel& kernel : kernels) {
      kernel.sweep();  // warms the cache as the previous sweep of a solve would
      const double start = now();
      kernel.sweep();
      kernel.seconds.push_back(now() - start);
    }
  }

  const auto rate = [&](const Kernel& kernel) {
    return kernel.words * sizeof(double) * volume(box.size) / median(kernel.seconds);
  };
  std::printf("side %ld, threads %d, median of %d\n", side, threads, rounds);
  std::printf("%-18s %10s %8s %8s %9s\n", "kernel", "bytes/cell", "ms", "GB/s", "of triad");
  for (const Kernel& kernel : kernels) {
    std::printf("%-18s %10.0f %8.3f %8.1f %8.0f%%\n", kernel.name, kernel.words * sizeof(double),
                1e3 * median(kernel.seconds), 1e-9 * rate(kernel),
                100 * rate(kernel) / rate(kernels[0]));
  }
}

}  // namespace
}  // namespace pgaswatch::multigrid

int main(int argc, char** argv) {
  using namespace pgaswatch;
  try {
    if (argc > 2) throw UsageError("takes one argument, the side of the box");
    const long side = argc == 2 ? parse_integer("the side", argv[1], 8, 1024) : 256;
    if (side % 2) throw UsageError("the side must be even");
    multigrid::report(side);
  } catch (const UsageError& error) {
    std::fprintf(stderr, "%s: %s\n", argv[0], error.what());
    return 2;
  } catch (const std::bad_alloc&) {
    std::fprintf(stderr, "%s: out of memory; choose a smaller side\n", argv[0]);
    return 3;
  }
}
