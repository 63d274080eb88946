// Splits a sample's time among phases.
#pragma once

#include <cstddef>
#include <ctime>

namespace pgaswatch {

inline double now() {
  timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return static_cast<double>(time.tv_sec) + 1e-9 * static_cast<double>(time.tv_nsec);
}

// Exactly one phase is current at any moment, so the phases add up to the total.
class PhaseClock {
 public:
  // Starts in phase 0, and adds to `seconds`, which has an element for each phase.
  explicit PhaseClock(double* seconds) : seconds_(seconds), since_(now()) {}

  // Returns the phase that was current, so that a nested step can go back to it.
  std::size_t enter(std::size_t phase) {
    const double moment = now();
    const std::size_t previous = current_;
    seconds_[previous] += moment - since_;
    since_ = moment;
    current_ = phase;
    return previous;
  }

 private:
  double* seconds_;
  double since_;
  std::size_t current_ = 0;
};

}  // namespace pgaswatch
