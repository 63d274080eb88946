// How a family describes one series to the harness.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "harness/json.hpp"
#include "harness/phases.hpp"
#include "harness/variant.hpp"

namespace pgaswatch {

struct Series {
  std::string metric;
  JsonObject params;  // never a function of the rank count, or scaling curves would not join up
  std::string unit = "s";
  double work = 0;  // for a rate, what one repetition gets done; zero for a time

  bool is_rate() const { return work > 0; }
};

struct Verdict {
  std::string error;  // empty when the answer is right
  JsonObject check;   // the values that were verified
};

// How many messages there were of each size in bytes.
using MessageSizes = std::map<std::uint64_t, std::uint64_t>;

// Every rank goes through prepare, run and verify for each sample, and for each warm-up.
struct Measurement {
  Series series;
  std::optional<Series> rate;  // the same samples once more, as a rate
  std::vector<std::string> phases;
  // In place of `phases`: what a rank spends in this one is left out of the sample.
  std::optional<std::size_t> untimed_phase;
  int threads = 1;  // on this rank

  // Optional. Each `run` leaves this rank's figures for one repetition in them.
  const std::vector<double>* level_seconds = nullptr;
  const MessageSizes* message_sizes = nullptr;

  // Set when one repetition is too short to time: the harness then finds how many fill a sample.
  bool calibrate = false;
  std::uint64_t repetitions = 1;  // in a sample, unless calibrated
  int warm_ups = 1;
  // How many rank 0 makes in one repetition. Left at zero, instructions cannot be counted.
  double operations = 0;

  // Untimed. A barrier follows.
  std::function<void()> prepare = [] {
  };
  // Timed. Returns what this rank sent in one repetition.
  std::function<Traffic(std::uint64_t repetitions, PhaseClock&)> run;
  // Untimed, once every rank has left `run`. Must come to the same verdict on every rank.
  std::function<Verdict(std::uint64_t repetitions)> verify;

  // How many a PhaseClock must have room for.
  std::size_t phase_count() const {
    return phases.empty() ? untimed_phase.value_or(0) + 1 : phases.size();
  }
};

}  // namespace pgaswatch
