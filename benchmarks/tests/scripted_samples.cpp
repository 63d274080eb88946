// Samples a series on one rank with no runtime. Its clock is scripted: the arguments are the size
// of the suite, and the seconds of each sample in turn. Prints how many samples were taken.
#include <cstdio>
#include <cstdlib>
#include <ctime>

#include "harness/sampling.hpp"
#include "harness/world.hpp"

static long long nanoseconds = 0;

extern "C" int clock_gettime(clockid_t, timespec* time) noexcept {
  *time = {nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
  return 0;
}

namespace pgaswatch::world {
int rank() { return 0; }
void barrier() {}
void sum_each(std::uint64_t*, std::size_t) {}
void max_each(double*, std::size_t) {}
}  // namespace pgaswatch::world

int main(int argc, char** argv) {
  using namespace pgaswatch;
  int taken = 0;
  Measurement measurement;
  measurement.warm_ups = 0;
  measurement.run = [&](std::uint64_t, PhaseClock&) {
    nanoseconds += 1e9 * std::atof(argv[2 + taken++ % (argc - 2)]);
    return Traffic{};
  };
  measurement.verify = [](std::uint64_t) {
    return Verdict{};
  };
  Options options;
  options.size = argv[1] == std::string("paper") ? Size::paper : Size::nightly;
  std::printf("%zu\n", take_samples(measurement, options).seconds.size());
}
