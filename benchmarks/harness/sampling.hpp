// Warm-up, calibration and sampling.
#pragma once

#include <optional>
#include <vector>

#include "harness/measurement.hpp"
#include "harness/options.hpp"

namespace pgaswatch {

struct Samples {
  std::vector<double> seconds;              // for one repetition, on the slowest rank
  std::vector<std::vector<double>> phases;  // by phase, then by sample; that same rank's
  std::vector<std::vector<double>> levels;  // likewise
  MessageSizes message_sizes;               // for one repetition, over all ranks
  Traffic traffic;                          // for one repetition, over all ranks
  Verdict verdict;                          // the first wrong one, or else the last
  std::optional<double> denied;             // the median over samples of the worst rank's share
};

// Collective. Stops at the first wrong answer. `cores` is how many this rank has to itself.
Samples take_samples(const Measurement& measurement, const Options& options, int cores = 1);

}  // namespace pgaswatch
