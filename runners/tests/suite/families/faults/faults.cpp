#include "families/faults/faults.hpp"

#include <unistd.h>

#include "harness/session.hpp"
#include "harness/world.hpp"

namespace pgaswatch::faults {

void measure(Session& session) {
  Measurement measurement;
  measurement.series.metric = "nap_time";
  measurement.phases = {"first", "second"};
  measurement.run = [](std::uint64_t, PhaseClock& clock) {
    const bool is_last = world::rank() == world::ranks() - 1;
    if (!is_last) usleep(2000);
    clock.enter(1);
    if (is_last) usleep(10000);
    return Traffic{};
  };
  measurement.verify = [](std::uint64_t) {
    return Verdict{};
  };
  session.measure(measurement);
}

}  // namespace pgaswatch::faults
