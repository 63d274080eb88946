#include "families/overhead/overhead.hpp"

#include "harness/session.hpp"
#include "harness/tally.hpp"

namespace pgaswatch::overhead {

static Series series_of(const char* operation) { return {"call_time", {{"operation", operation}}}; }

void measure(Session& session, const char* operation, FunctionRef<Word(Word times)> loop) {
  session.accept_settings({});
  Word sum = 0;
  Measurement measurement;
  measurement.series = series_of(operation);
  measurement.calibrate = true;
  measurement.operations = 1;
  measurement.run = [&](std::uint64_t times, PhaseClock&) {
    sum = loop(times);
    return Traffic{};
  };
  measurement.verify = [&](std::uint64_t times) {
    Tally tally;
    tally.expect(sum, times * (times + 1) / 2);
    return tally.verdict_of_all_ranks("ranks got a wrong answer from the operation");
  };
  session.measure(measurement);
}

void report_unsupported(Session& session, const char* operation, const char* reason) {
  session.report_unsupported(series_of(operation), reason);
}

}  // namespace pgaswatch::overhead
