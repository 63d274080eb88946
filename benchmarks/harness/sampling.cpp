#include "harness/sampling.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "harness/denial.hpp"
#include "harness/steadiness.hpp"
#include "harness/world.hpp"

namespace pgaswatch {
namespace {

struct Plan {
  long samples;
  double sample_seconds;             // what calibration aims at
  double series_seconds;             // no further sample begins after this much timed work
  double steady_seconds = HUGE_VAL;  // nor after this much, if the samples are steady
};

Plan plan_for(const Options& options) {
  constexpr Plan plans[] = {{7, 0.0006, 0.04}, {10, 0.005, 3, 0.05}, {20, 0.1, HUGE_VAL}};
  if (options.profiler == Profiler::perf) return {1000, 0.02, 1};
  const Plan plan = plans[static_cast<int>(options.size)];
  return options.samples ? Plan{*options.samples, plan.sample_seconds, HUGE_VAL} : plan;
}

// Ranks may have different sizes, so they agree on each in turn, from the largest down.
MessageSizes over_all_ranks(MessageSizes own) {
  MessageSizes all;
  for (double bytes; (bytes = world::max(own.empty() ? -1.0 : own.rbegin()->first)) >= 0;) {
    all[bytes] = world::sum(own[bytes]);
    own.erase(bytes);
  }
  return all;
}

// Every decision here uses a reduced value, so that all ranks decide the same way.
class Sampler {
 public:
  Sampler(const Measurement& measurement, Plan plan, int cores)
      : measurement_(measurement), plan_(plan), cores_(cores) {}

  Samples take() {
    samples_.phases.resize(measurement_.phases.size());
    for (int i = 0; i < measurement_.warm_ups && right(); ++i) run_once();
    if (measurement_.calibrate) calibrate();
    double spent = 0;
    for (long i = 0; i < plan_.samples && spent < plan_.series_seconds && right(); ++i) {
      const double seconds = run_once();
      spent += seconds;
      record(seconds);
      record_denial();
      if (spent >= plan_.steady_seconds && is_steady(samples_.seconds)) break;
    }
    if (!denied_.empty()) samples_.denied = median(denied_);
    samples_.traffic = {world::sum(own_traffic_.messages), world::sum(own_traffic_.bytes)};
    if (measurement_.message_sizes) {
      samples_.message_sizes = over_all_ranks(*measurement_.message_sizes);
    }
    return samples_;
  }

 private:
  bool right() const { return samples_.verdict.error.empty(); }

  double run_once() {
    own_phases_.assign(measurement_.phase_count(), 0);
    measurement_.prepare();
    // The meter spans the barrier and the reduction, since a rank that is off its core in either
    // can be the one that another's timed operations wait for.
    const DenialMeter meter(cores_, slowest_seconds_);
    world::barrier();
    PhaseClock clock(own_phases_.data());
    own_traffic_ = measurement_.run(repetitions_, clock);
    clock.enter(0);
    own_seconds_ = std::accumulate(own_phases_.begin(), own_phases_.end(), 0.0);
    slowest_seconds_ = world::max(own_seconds_);
    own_denied_ = meter.share();
    samples_.verdict = measurement_.verify(repetitions_);
    return slowest_seconds_;
  }

  // Calibration ends after two long enough runs in a row, since one may only have been interrupted.
  void calibrate() {
    constexpr double max_growth = 32;
    constexpr std::uint64_t max_repetitions = 1 << 30;  // for a rank that has nothing to time
    for (int long_runs = 0; long_runs < 2 && repetitions_ < max_repetitions && right();) {
      const double growth = plan_.sample_seconds / run_once();
      if (growth < 1.5) {
        ++long_runs;
      } else {
        long_runs = 0;
        repetitions_ = std::ceil(repetitions_ * std::min(growth, max_growth));
      }
    }
  }

  void record(double slowest) {
    if (const auto untimed = measurement_.untimed_phase) {
      slowest = world::max(own_seconds_ - own_phases_[*untimed]);
    }
    samples_.seconds.push_back(slowest / repetitions_);
    if (samples_.phases.empty()) return;
    // Each phase's own maximum would add up to more than the total.
    const double slowest_rank = world::max(own_seconds_ == slowest ? world::rank() : -1);
    std::vector<double> phases = own_phases_;
    if (world::rank() != slowest_rank) phases.assign(phases.size(), 0);
    world::max_each(phases.data(), phases.size());
    for (std::size_t i = 0; i < phases.size(); ++i) {
      samples_.phases[i].push_back(phases[i] / repetitions_);
    }
    if (measurement_.level_seconds) record_levels(world::rank() == slowest_rank);
  }

  void record_denial() {
    const double worst = world::max(own_denied_.value_or(-1));
    if (worst >= 0) denied_.push_back(worst);
  }

  void record_levels(bool is_slowest) {
    std::vector<double> levels = *measurement_.level_seconds;
    if (!is_slowest) levels.assign(levels.size(), 0);
    world::max_each(levels.data(), levels.size());
    samples_.levels.resize(levels.size());
    for (std::size_t i = 0; i < levels.size(); ++i) samples_.levels[i].push_back(levels[i]);
  }

  const Measurement& measurement_;
  const Plan plan_;
  const int cores_;
  Samples samples_;
  std::uint64_t repetitions_ = measurement_.repetitions;
  std::vector<double> own_phases_;
  double own_seconds_ = 0;
  double slowest_seconds_ = 0;
  Traffic own_traffic_;
  std::optional<double> own_denied_;
  std::vector<double> denied_;
};

}  // namespace

Samples take_samples(const Measurement& measurement, const Options& options, int cores) {
  return Sampler(measurement, plan_for(options), cores).take();
}

}  // namespace pgaswatch
