#include "families/overlap/overlap.hpp"

#include <algorithm>
#include <cmath>

#include "harness/session.hpp"
#include "harness/tally.hpp"
#include "harness/world.hpp"

namespace pgaswatch::overlap {
namespace {

constexpr int origin = 0;
constexpr std::size_t timed = 0, computing = 1;  // phases
// How long a busy target computes between its calls to the runtime.
constexpr double slice_seconds = 100e-6;
// If those calls serve nothing, it stops after this long, rather than hang.
constexpr double longest_busy_seconds = 2;
constexpr std::size_t flag_word = 16;  // on another cache line than the word that is operated on

enum class Operation { put, get, fetch_add };

const char* name_of(Operation operation) {
  constexpr const char* names[] = {"put", "get", "fetch_add"};
  return names[static_cast<int>(operation)];
}

// Large enough that reading the clock does not show.
std::vector<std::size_t> transfer_bytes(Size size) {
  if (size == Size::smoke) return {64 << 10};
  if (size == Size::nightly) return {64 << 10, 1 << 20};
  return {16 << 10, 64 << 10, 256 << 10, 1 << 20, 4 << 20};
}

// Touches no data, so that it takes nothing from the transfer but the core.
void compute_for(double seconds) {
  for (const double end = now() + seconds; now() < end;) {
  }
}

struct Calls : Operations {
  FunctionRef<void()> synchronise;
};

// One kind of operation, of one size, with what it must leave behind.
class Trial {
 public:
  Trial(Operation operation, std::size_t bytes, Word* window, const Calls& calls)
      : operation_(operation), local_(bytes / sizeof(Word)), window_(window), calls_(calls) {}

  const int target = world::ranks() - 1;

  void issue(FunctionRef<void()> meanwhile) {
    if (operation_ == Operation::fetch_add) {
      fetched_ += calls_.fetch_add(target);
    } else {
      const auto& call = operation_ == Operation::put ? calls_.put : calls_.get;
      call({target, local_.data(), local_.size(), meanwhile});
    }
  }

  // The least of a few tries, on rank 0.
  double seconds() {
    double least = HUGE_VAL;
    for (int i = 0; i < 5 && world::rank() == origin; ++i) {
      const double began = now();
      issue([] {});
      least = std::min(least, now() - began);
    }
    world::barrier();
    return least;
  }

  // All but `run`.
  Measurement measurement(Series series) {
    Measurement measurement;
    measurement.series = std::move(series);
    measurement.calibrate = true;
    measurement.prepare = [this] {
      reset();
    };
    measurement.verify = [this](std::uint64_t times) {
      return verify(times);
    };
    return measurement;
  }

  Traffic traffic() const {
    return world::rank() == origin ? Traffic{1, local_.size() * sizeof(Word)} : Traffic{};
  }

 private:
  void reset() {
    fetched_ = window_[flag_word] = 0;
    std::fill(local_.begin(), local_.end(), 0);
    std::fill_n(window_, local_.size(), 0);
    if (operation_ == Operation::put) write_pattern(local_.data(), local_.size());
    if (operation_ == Operation::get && world::rank() == target) {
      write_pattern(window_, local_.size());
    }
    calls_.synchronise();
  }

  Verdict verify(std::uint64_t times) const {
    calls_.synchronise();
    const bool is_origin = world::rank() == origin, is_target = world::rank() == target;
    Tally tally;
    if (operation_ == Operation::fetch_add) {
      if (is_origin) tally.expect(fetched_, times * (times - 1) / 2);
      if (is_target) tally.expect(*window_, times);
    } else if (operation_ == Operation::put ? is_target : is_origin) {
      tally.expect_pattern(operation_ == Operation::put ? window_ : local_.data(), local_.size());
    }
    return tally.verdict_of_all_ranks();
  }

  const Operation operation_;
  std::vector<Word> local_;
  Word* const window_;
  const Calls& calls_;
  Word fetched_ = 0;
};

void measure_hiding(Session& session, Trial& trial, const JsonObject& params) {
  Measurement alone = trial.measurement({"transfer_time", params});
  alone.run = [&](std::uint64_t times, PhaseClock&) {
    for (Word i = 0; i < times && world::rank() == origin; ++i) trial.issue([] {});
    return trial.traffic();
  };
  session.measure(alone);

  Measurement hidden = trial.measurement({"exposed_time", params});
  if (!session.wants(hidden.series)) return;
  // Twice as long as the transfer, so that all of it could hide.
  const double compute_seconds = 2 * trial.seconds();
  hidden.untimed_phase = computing;
  hidden.run = [&](std::uint64_t times, PhaseClock& clock) {
    const auto compute = [&] {
      clock.enter(computing);
      compute_for(compute_seconds);
      clock.enter(timed);
    };
    for (Word i = 0; i < times && world::rank() == origin; ++i) trial.issue(compute);
    return trial.traffic();
  };
  session.measure(hidden);
}

void measure_busy_target(Session& session, Operation operation, Word* window, const Calls& calls) {
  Trial trial(operation, sizeof(Word), window, calls);
  Measurement measurement =
      trial.measurement({"busy_target_latency", {{"operation", name_of(operation)}}});
  if (world::ranks() == 1) {
    return session.report_unsupported(measurement.series, "the target must be another rank");
  }
  const volatile Word& is_done = window[flag_word];
  measurement.untimed_phase = computing;
  measurement.run = [&](std::uint64_t times, PhaseClock& clock) {
    for (Word i = 0; i < times && world::rank() == origin; ++i) trial.issue([] {});
    clock.enter(computing);
    if (world::rank() == origin) calls.raise(trial.target, flag_word);
    const double deadline = now() + longest_busy_seconds;
    while (world::rank() == trial.target && !is_done && now() < deadline) {
      compute_for(slice_seconds);
      calls.progress();
      calls.synchronise();
    }
    return trial.traffic();
  };
  session.measure(measurement);
}

}  // namespace

std::size_t window_words(const Session& session) {
  session.accept_settings({});
  return transfer_bytes(session.size()).back() / sizeof(Word);
}

void measure(Session& session, Word* window, const Operations& operations,
             FunctionRef<void()> synchronise) {
  const Calls calls{operations, synchronise};
  for (const Operation operation : {Operation::put, Operation::get}) {
    for (const std::size_t bytes : transfer_bytes(session.size())) {
      Trial trial(operation, bytes, window, calls);
      measure_hiding(session, trial, {{"operation", name_of(operation)}, {"bytes", bytes}});
    }
  }
  for (const Operation operation : {Operation::put, Operation::get, Operation::fetch_add}) {
    measure_busy_target(session, operation, window, calls);
  }
}

}  // namespace pgaswatch::overlap
