// How long other work kept this rank off its core.
#pragma once

#include <optional>
#include <vector>

namespace pgaswatch {

// A result whose ranks were denied more than this share of their time is marked `disturbed`.
constexpr double max_denied_share = 0.05;

// Measures from its construction on. It reads files, so it belongs outside the timed region.
class DenialMeter {
 public:
  // `cores` is how many this rank has to itself. /proc/stat is slow to read on a large node, so it
  // is read only if `expected_seconds` is long enough for steal time to show.
  DenialMeter(int cores, double expected_seconds);

  // From 0 to 1. Empty if the kernel does not report run-queue wait.
  std::optional<double> share() const;

 private:
  double stolen_seconds() const;

  int cores_;
  std::vector<long long> steal_ticks_;
  double start_;
  double helper_seconds_;
  std::optional<double> queued_seconds_;
};

}  // namespace pgaswatch
