#include "harness/counting.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "harness/counter.hpp"
#include "harness/world.hpp"

namespace pgaswatch {
namespace {

// Enough that the loop's own set-up is a hundredth of a percent.
constexpr double instructions_a_sample = 400e3;
constexpr std::uint64_t fewest_repetitions = 16;
// Samples that differ by more than this factor have counted waiting.
constexpr double largest_spread = 1.02;

class CountTaker {
 public:
  explicit CountTaker(const Measurement& measurement) : measurement_(measurement) {}

  Counts take() {
    if (measurement_.calibrate) calibrate();
    counts_.operations = repetitions_ * std::max(measurement_.operations, 1.0);
    const bool has_peers = world::ranks() > 1;
    // An operation that needs another rank polls for as long as that rank is late.
    const double with_late_peers = has_peers && right() ? count_once(0.05) : 0;
    for (int i = measurement_.calibrate ? 3 : 1; i > 0 && right(); --i) {
      counts_.samples.push_back(count_once() / counts_.operations);
    }
    if (has_peers && right()) {
      std::vector<double> all = counts_.samples;
      all.push_back(with_late_peers / counts_.operations);
      const auto [least, most] = std::minmax_element(all.begin(), all.end());
      counts_.waits = *most > largest_spread * *least;
    }
    return counts_;
  }

 private:
  bool right() const { return counts_.verdict.error.empty(); }

  // By counts and not by time, so that every launch chooses alike.
  void calibrate() {
    repetitions_ = fewest_repetitions;
    count_once();  // binds symbols, and lets the runtime set up what it sets up late
    if (!right()) return;
    for (double expected = count_once(); expected < instructions_a_sample; expected *= 2) {
      repetitions_ *= 2;
    }
  }

  double count_once(double peers_delay_seconds = 0) {
    std::vector<double> phases(measurement_.phase_count());
    measurement_.prepare();
    world::barrier();
    PhaseClock clock(phases.data());
    const auto work = [&] {
      measurement_.run(repetitions_, clock);
    };
    std::uint64_t instructions = 0;
    if (world::rank() == 0) {
      instructions = counter::count(work);
    } else {
      std::this_thread::sleep_for(std::chrono::duration<double>(peers_delay_seconds));
      work();
    }
    instructions = world::sum(instructions);
    counts_.verdict = measurement_.verify(repetitions_);
    return std::max<double>(instructions, 1);
  }

  const Measurement& measurement_;
  std::uint64_t repetitions_ = measurement_.repetitions;
  Counts counts_;
};

}  // namespace

Series counted(Series series) {
  series.metric = series.metric.substr(0, series.metric.rfind('_')) + "_instructions";
  if (counter::name()) series.params.add("counter", counter::name());
  return {series.metric, series.params, "instructions"};
}

Counts take_counts(const Measurement& measurement) { return CountTaker(measurement).take(); }

}  // namespace pgaswatch
