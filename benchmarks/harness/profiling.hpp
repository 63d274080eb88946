// Records where rank 0 spends the timed work of one series.
//
// The profiler's own output goes to the file that --profile-file names. Beside it, with ".json"
// added, go the number of operations and, for perf, the times at which they ran.
#pragma once

#include "harness/counting.hpp"
#include "harness/sampling.hpp"

namespace pgaswatch {

// Collective.
Samples take_samples_with_perf(const Measurement& measurement, const Options& options, int cores);

// Collective. Saves what Valgrind recorded of the last of these samples.
void save_valgrind_profile(const Counts& counts, const Options& options);

}  // namespace pgaswatch
