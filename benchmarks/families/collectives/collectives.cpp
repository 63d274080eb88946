#include "families/collectives/collectives.hpp"

#include <algorithm>
#include <chrono>
#include <thread>

#include "harness/session.hpp"
#include "harness/tally.hpp"
#include "harness/world.hpp"

namespace pgaswatch::collectives {
namespace {

constexpr const char* broadcast_metric = "broadcast_latency";
constexpr const char* reduction_metric = "reduce_all_latency";
constexpr const char* two_step_metric = "reduce_broadcast_latency";

std::vector<std::size_t> usual_bytes(Size size) {
  if (size == Size::smoke) return {8, 4 << 10};
  if (size == Size::nightly) return {8, 512, 32 << 10, 1 << 20};
  return {8, 64, 512, 4 << 10, 32 << 10, 256 << 10, 1 << 20, 4 << 20};
}

std::vector<std::size_t> payload_bytes(const Session& session) {
  return session.bytes_setting(usual_bytes(session.size()));
}

const char* name_of(Scope scope) { return scope == Scope::world ? "world" : "local"; }

Series barrier_series(Scope scope) { return {"barrier_latency", {{"team", name_of(scope)}}}; }

Series sized_series(const char* metric, Scope scope, std::size_t bytes) {
  return {metric, {{"team", name_of(scope)}, {"bytes", bytes}}};
}

// A barrier leaves no data to check, so one member enters an extra barrier late, and no member may
// leave it before that delay has passed. No rank compares its clock with another's.
Verdict check_barrier(bool is_late, FunctionRef<void(Word times)> loop) {
  constexpr std::chrono::duration<double> delay = std::chrono::milliseconds(1);
  constexpr double clock_tolerance = 0.9;
  const double start = now();
  world::sum(0);  // every rank has read its clock before the delay begins
  if (is_late) std::this_thread::sleep_for(delay);
  loop(1);
  const std::uint64_t early = world::sum(now() - start < clock_tolerance * delay.count());
  Verdict verdict{"", {{"checked_ranks", world::ranks()}, {"early_ranks", early}}};
  if (early > 0) {
    verdict.error = std::to_string(early) + " of " + std::to_string(world::ranks()) +
                    " ranks left a barrier before all members had entered it";
  }
  return verdict;
}

}  // namespace

std::size_t buffer_words(const Session& session) {
  session.accept_settings({"bytes"});
  return payload_bytes(session).back() / sizeof(Word);
}

void measure_barrier(Session& session, const Team& team, FunctionRef<void(Word times)> loop) {
  int checks = 0;
  Measurement measurement;
  measurement.series = barrier_series(team.scope);
  measurement.calibrate = true;
  measurement.run = [&](std::uint64_t times, PhaseClock&) {
    loop(times);
    return Traffic{1, 0};
  };
  measurement.verify = [&](std::uint64_t) {
    return check_barrier(checks++ % team.members == team.member, loop);
  };
  session.measure(measurement);
}

void measure_broadcast(Session& session, const Team& team,
                       FunctionRef<void(std::size_t words, Word times)> loop) {
  for (const std::size_t bytes : payload_bytes(session)) {
    const std::size_t words = bytes / sizeof(Word);
    Measurement measurement;
    measurement.series = sized_series(broadcast_metric, team.scope, bytes);
    measurement.calibrate = true;
    measurement.prepare = [&] {
      std::fill_n(team.source, words, 0);
      if (team.member == 0) write_pattern(team.source, words);
    };
    measurement.run = [&](std::uint64_t times, PhaseClock&) {
      loop(words, times);
      return Traffic{1, bytes};
    };
    measurement.verify = [&](std::uint64_t times) {
      Tally tally;
      tally.expect(team.source[0], pattern(0) + times);
      for (std::size_t i = 1; i < words; ++i) tally.expect(team.source[i], pattern(i));
      return tally.verdict_of_all_ranks();
    };
    session.measure(measurement);
  }
}

static void measure_sums(Session& session, const char* metric, std::uint64_t calls,
                         const Team& team, FunctionRef<Word(std::size_t words, Word times)> loop) {
  // Short enough that no sum overflows, since OpenSHMEM's are signed.
  const auto term = [](std::size_t index) {
    return pattern(index) >> 40;
  };
  const Word members = team.members, weights = members * (members + 1) / 2;
  for (const std::size_t bytes : payload_bytes(session)) {
    const std::size_t words = bytes / sizeof(Word);
    Word sum = 0;
    Measurement measurement;
    measurement.series = sized_series(metric, team.scope, bytes);
    measurement.calibrate = true;
    measurement.prepare = [&] {
      for (std::size_t i = 0; i < words; ++i) team.source[i] = term(i) * (team.member + 1);
      std::fill_n(team.result, words, 0);
    };
    measurement.run = [&](std::uint64_t times, PhaseClock&) {
      sum = loop(words, times);
      return Traffic{calls, calls * bytes};
    };
    measurement.verify = [&](std::uint64_t times) {
      Tally tally;
      tally.expect(sum, times * term(0) * weights + members * (times * (times + 1) / 2));
      for (std::size_t i = 1; i < words; ++i) tally.expect(team.result[i], term(i) * weights);
      return tally.verdict_of_all_ranks("words differ from the exact sum");
    };
    session.measure(measurement);
  }
}

void measure_reduction(Session& session, const Team& team,
                       FunctionRef<Word(std::size_t words, Word times)> loop) {
  measure_sums(session, reduction_metric, 1, team, loop);
}

void measure_reduce_broadcast(Session& session, const Team& team,
                              FunctionRef<Word(std::size_t words, Word times)> loop) {
  measure_sums(session, two_step_metric, 2, team, loop);
}

static void each_size_unsupported(Session& session, const char* metric, Scope scope,
                                  const char* reason) {
  for (const std::size_t bytes : payload_bytes(session)) {
    session.report_unsupported(sized_series(metric, scope, bytes), reason);
  }
}

void reduce_broadcast_unsupported(Session& session, Scope scope, const char* reason) {
  each_size_unsupported(session, two_step_metric, scope, reason);
}

void report_unsupported(Session& session, Scope scope, const char* reason) {
  session.report_unsupported(barrier_series(scope), reason);
  for (const char* metric : {broadcast_metric, reduction_metric, two_step_metric}) {
    each_size_unsupported(session, metric, scope, reason);
  }
}

bool has_local_team(Session& session, int members) {
  if (world::ranks() == 1 || world::sum(members > 1) > 0) return true;
  report_unsupported(session, Scope::local, "no two ranks share memory");
  return false;
}

}  // namespace pgaswatch::collectives
