#include "harness/denial.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <ctime>

#include "harness/phases.hpp"

namespace pgaswatch {
namespace {

double tick_seconds() { return 1.0 / sysconf(_SC_CLK_TCK); }

// The time that this thread has spent ready to run, but waiting for a core.
std::optional<double> read_queued_seconds() {
  std::FILE* const file = std::fopen("/proc/thread-self/schedstat", "r");
  if (!file) return std::nullopt;
  unsigned long long nanoseconds = 0, time_slices = 0;
  const int fields = std::fscanf(file, "%*u %llu %llu", &nanoseconds, &time_slices);
  std::fclose(file);
  // A kernel that keeps no such statistics prints zeros.
  if (fields != 2 || time_slices == 0) return std::nullopt;
  return 1e-9 * nanoseconds;
}

// The time that a hypervisor has taken from each core, by the core's number.
std::vector<long long> read_steal_ticks() {
  std::vector<long long> by_core;
  std::FILE* const file = std::fopen("/proc/stat", "r");
  if (!file) return by_core;
  char line[512];
  const bool skipped_totals = std::fgets(line, sizeof line, file);
  std::size_t core = 0;
  long long ticks = 0;
  while (skipped_totals && std::fgets(line, sizeof line, file) &&
         std::sscanf(line, "cpu%zu %*u %*u %*u %*u %*u %*u %*u %lld", &core, &ticks) == 2) {
    by_core.resize(core + 1);
    by_core[core] = ticks;
  }
  std::fclose(file);
  return by_core;
}

// The processor time of this process's other threads.
double read_helper_seconds() {
  timespec thread, process;
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &thread);
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &process);
  return (process.tv_sec - thread.tv_sec) + 1e-9 * (process.tv_nsec - thread.tv_nsec);
}

}  // namespace

DenialMeter::DenialMeter(int cores, double expected_seconds)
    : cores_(cores),
      steal_ticks_(expected_seconds < tick_seconds() ? std::vector<long long>()
                                                     : read_steal_ticks()),
      start_(now()),
      helper_seconds_(read_helper_seconds()),
      queued_seconds_(read_queued_seconds()) {}

std::optional<double> DenialMeter::share() const {
  const std::optional<double> queued = read_queued_seconds();
  if (!queued || !queued_seconds_) return std::nullopt;
  const double helpers = read_helper_seconds() - helper_seconds_;
  const double elapsed = now() - start_;
  // Time that the rank's own threads could not get on its other cores came from this core, and is
  // not other work.
  const double taken_by_helpers = std::max(0.0, helpers - (cores_ - 1) * elapsed);
  const double waited = std::max(0.0, *queued - *queued_seconds_ - taken_by_helpers);
  return std::min(1.0, (waited + stolen_seconds()) / elapsed);
}

double DenialMeter::stolen_seconds() const {
  if (steal_ticks_.empty()) return 0;
  const std::vector<long long> later = read_steal_ticks();
  const std::size_t core = sched_getcpu();
  if (core >= std::min(later.size(), steal_ticks_.size())) return 0;
  // The counter can advance by one tick after any amount of steal, however small.
  return std::max(0LL, later[core] - steal_ticks_[core] - 1) * tick_seconds();
}

}  // namespace pgaswatch
