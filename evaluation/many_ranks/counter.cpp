// Counts a rank's work outside the timed region: the basic blocks of the suite's code, and the
// words that it passes to the harness's reductions. Each function here stands in for one of the
// harness's, through the linker's --wrap. SMPI gives every rank its own copy of the variables.
#include <cstdint>
#include <cstdio>
#include <optional>

#include "harness/world.hpp"

namespace {

bool is_timed = false;
double blocks = 0, words = 0;

}  // namespace

extern "C" {

void __sanitizer_cov_trace_pc() { blocks += !is_timed; }

// A DenialMeter lives for as long as the timed region.
void real_begin(void*, int, double) asm("__real__ZN9pgaswatch11DenialMeterC1Eid");
void begin(void* meter, int cores, double seconds) asm("__wrap__ZN9pgaswatch11DenialMeterC1Eid");
void begin(void* meter, int cores, double) {
  is_timed = true;
  real_begin(meter, cores, 0);
}

void real_sum(std::uint64_t*, std::size_t) asm("__real__ZN9pgaswatch5world8sum_eachEPmm");
void sum(std::uint64_t*, std::size_t) asm("__wrap__ZN9pgaswatch5world8sum_eachEPmm");
void sum(std::uint64_t* values, std::size_t count) {
  words += is_timed ? 0 : count;
  real_sum(values, count);
}

void real_stop() asm("__real__ZN9pgaswatch5world4stopEv");
void stop() asm("__wrap__ZN9pgaswatch5world4stopEv");
void stop() {
  double most[] = {blocks, words};
  pgaswatch::world::max_each(most, 2);
  if (pgaswatch::world::rank() == 0) std::printf("untimed %.0f %.0f\n", most[0], most[1]);
  real_stop();
}
}

std::optional<double> end(const void*) asm("__wrap__ZNK9pgaswatch11DenialMeter5shareEv");
std::optional<double> end(const void*) {
  is_timed = false;
  return std::nullopt;
}
