// The instructions of one operation, on rank 0.
#pragma once

#include <vector>

#include "harness/measurement.hpp"

namespace pgaswatch {

struct Counts {
  std::vector<double> samples;
  Verdict verdict;        // the first wrong one, or else the last
  double operations = 0;  // in each sample
  bool waits = false;     // for another rank, so that the samples count polling
};

// "put_latency" becomes "put_instructions", with the counter among its params.
Series counted(Series series);

// Collective.
Counts take_counts(const Measurement& measurement);

}  // namespace pgaswatch
