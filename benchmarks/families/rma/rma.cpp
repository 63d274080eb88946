#include "families/rma/rma.hpp"

#include <algorithm>

#include "families/rma/sizes.hpp"
#include "harness/session.hpp"
#include "harness/world.hpp"

namespace pgaswatch::rma {
namespace {

constexpr int origin = 0;
constexpr Traffic one_word{1, sizeof(Word)};
constexpr Traffic word_and_reply{1, 2 * sizeof(Word)};

// With ranks placed in blocks, the last one is on another node whenever there is one.
int far_rank() { return world::ranks() - 1; }

// Never zero, and different in every word, so a lost or misplaced message shows too.
Word pattern(std::size_t index) { return (index + 1) * 0x9e3779b97f4a7c15; }

void write_pattern(Word* words, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) words[i] = pattern(i);
}

struct Tally {
  std::uint64_t checked = 0;
  std::uint64_t wrong = 0;

  void expect(Word found, Word expected) {
    ++checked;
    wrong += found != expected;
  }

  void expect_pattern(const Word* words, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) expect(words[i], pattern(i));
  }

  Verdict verdict_of_all_ranks() const {
    std::uint64_t totals[] = {checked, wrong};
    world::sum_each(totals, 2);
    Verdict verdict{"", {{"checked_words", totals[0]}, {"wrong_words", totals[1]}}};
    if (totals[1] > 0) {
      verdict.error = std::to_string(totals[1]) + " of " + std::to_string(totals[0]) +
                      " words differ from what was sent";
    }
    return verdict;
  }
};

Series latency(const char* metric, std::size_t bytes, const char* key, const char* value) {
  return {metric, {{"bytes", bytes}, {key, value}}};
}

Series fetch_add_latency(const char* into) {
  return latency("fetch_add_latency", sizeof(Word), "into", into);
}

Series on_node_latency(const char* through) {
  return latency("on_node_put_latency", sizeof(Word), "through", through);
}

}  // namespace

std::size_t window_words(const Session& session) {
  session.accept_settings({});
  std::size_t bytes = transfer_bytes(session.size()).back();
  for (const FloodShape& shape : flood_shapes(session.size())) {
    bytes = std::max(bytes, shape.bytes * shape.depth);
  }
  return bytes / sizeof(Word);
}

int neighbour(const Session& session) {
  const std::vector<int>& node = session.placement().first_node;
  return node.size() > 1 ? node[1] : origin;
}

struct Operations::Trial {
  Trial(Series series, Traffic traffic) : series(std::move(series)), traffic(traffic) {}

  Series series;
  Traffic traffic;
  std::function<void()> reset;
  std::function<void(std::uint64_t times)> loop;
  std::function<void(Tally&, std::uint64_t times)> inspect;
};

void Operations::measure(const Trial& trial) {
  const bool is_origin = world::rank() == origin;
  Measurement measurement;
  measurement.series = trial.series;
  measurement.calibrate = true;
  measurement.prepare = [&] {
    trial.reset();
    if (synchronise_) (*synchronise_)();
  };
  measurement.run = [&](std::uint64_t times, PhaseClock&) {
    if (is_origin || callers_ == Callers::all) trial.loop(times);
    return is_origin ? trial.traffic : Traffic{};
  };
  measurement.verify = [&](std::uint64_t times) {
    if (synchronise_) (*synchronise_)();
    Tally tally;
    trial.inspect(tally, times);
    return tally.verdict_of_all_ranks();
  };
  session_.measure(measurement);
}

void Operations::measure_puts(Trial trial, int target, Word* word, FunctionRef<void(Scalar)> loop) {
  trial.reset = [&] {
    *word = 0;
  };
  trial.loop = [&](std::uint64_t times) {
    loop({target, times});
  };
  trial.inspect = [&](Tally& tally, std::uint64_t times) {
    if (world::rank() == target) tally.expect(*word, times);
  };
  measure(trial);
}

void Operations::put_value(FunctionRef<void(Scalar)> loop) {
  measure_puts({latency("put_latency", sizeof(Word), "from", "value"), one_word}, far_rank(),
               window_, loop);
}

void Operations::put_on_node(FunctionRef<void(Scalar)> loop) {
  measure_puts({on_node_latency("runtime"), one_word}, neighbour(session_), window_, loop);
}

void Operations::store_on_node(Word* own, Word* neighbours) {
  const Series series = on_node_latency("pointer");
  if (world::sum(world::rank() == origin && !neighbours) > 0) {
    return session_.report_unsupported(series, "the runtime gives no pointer to another rank");
  }
  measure_puts({series, {}}, neighbour(session_), own, [neighbours](Scalar put) {
    volatile Word* const word = neighbours;
    for (Word i = 1; i <= put.times; ++i) *word = i;
  });
}

void Operations::get_value(FunctionRef<Word(Scalar)> loop) {
  const int target = far_rank();
  Word sum = 0;
  Trial trial(latency("get_latency", sizeof(Word), "into", "value"), one_word);
  trial.reset = [&] {
    *window_ = pattern(world::rank());
  };
  trial.loop = [&](std::uint64_t times) {
    sum = loop({target, times});
  };
  trial.inspect = [&](Tally& tally, std::uint64_t times) {
    if (world::rank() == origin) tally.expect(sum, times * pattern(target));
  };
  measure(trial);
}

void Operations::measure_counter(Trial trial, FunctionRef<Word(Scalar)> loop) {
  const int target = far_rank();
  Word sum = 0;
  trial.reset = [&] {
    *window_ = 1;
  };
  trial.loop = [&](std::uint64_t times) {
    sum = loop({target, times});
  };
  trial.inspect = [&](Tally& tally, std::uint64_t times) {
    if (world::rank() == origin) tally.expect(sum, times * (times + 1) / 2);
    if (world::rank() == target) tally.expect(*window_, times + 1);
  };
  measure(trial);
}

void Operations::fetch_add_value(FunctionRef<Word(Scalar)> loop) {
  measure_counter({fetch_add_latency("value"), word_and_reply}, loop);
}

void Operations::fetch_add_into_memory(FunctionRef<Word(Scalar)> loop) {
  measure_counter({fetch_add_latency("memory"), word_and_reply}, loop);
}

void Operations::fetch_add_into_memory_unsupported(const char* reason) {
  session_.report_unsupported(fetch_add_latency("memory"), reason);
}

void Operations::rpc(FunctionRef<Word(Scalar)> loop) {
  measure_counter({{"rpc_latency", {{"bytes", sizeof(Word)}}}, word_and_reply}, loop);
}

void Operations::put(FunctionRef<void(Transfer)> loop) {
  const int target = far_rank();
  for (const std::size_t bytes : transfer_bytes(session_.size())) {
    const std::size_t words = bytes / sizeof(Word);
    std::vector<Word> source(words);
    write_pattern(source.data(), words);
    Trial trial(latency("put_latency", bytes, "from", "memory"), {1, bytes});
    trial.reset = [&] {
      std::fill_n(window_, words, 0);
    };
    trial.loop = [&](std::uint64_t times) {
      loop({target, source.data(), words, times});
    };
    trial.inspect = [&](Tally& tally, std::uint64_t) {
      if (world::rank() == target) tally.expect_pattern(window_, words);
    };
    measure(trial);
  }
}

void Operations::get(FunctionRef<void(Transfer)> loop) {
  const int target = far_rank();
  for (const std::size_t bytes : transfer_bytes(session_.size())) {
    const std::size_t words = bytes / sizeof(Word);
    std::vector<Word> destination(words);
    std::fill_n(window_, words, 0);
    if (world::rank() == target) write_pattern(window_, words);
    Trial trial(latency("get_latency", bytes, "into", "memory"), {1, bytes});
    trial.reset = [&] {
      std::fill(destination.begin(), destination.end(), 0);
    };
    trial.loop = [&](std::uint64_t times) {
      loop({target, destination.data(), words, times});
    };
    trial.inspect = [&](Tally& tally, std::uint64_t) {
      if (world::rank() == origin) tally.expect_pattern(destination.data(), words);
    };
    measure(trial);
  }
}

void Operations::flood(FunctionRef<void(Flood)> loop) {
  for (const FloodShape& shape : flood_shapes(session_.size())) {
    if (shape.peers > std::max(world::ranks() - 1, 1)) continue;
    const int first_target = world::ranks() - shape.peers;
    const std::size_t words = shape.bytes / sizeof(Word);
    std::vector<Word> source(words * shape.depth);
    write_pattern(source.data(), source.size());
    const std::uint64_t messages = shape.depth * shape.peers;
    const Traffic round{messages, messages * shape.bytes};
    const JsonObject params{
        {"bytes", shape.bytes}, {"window", shape.depth}, {"peers", shape.peers}};
    Trial trial({"flood_bandwidth", params, "B/s", static_cast<double>(round.bytes)}, round);
    trial.reset = [&] {
      std::fill_n(window_, source.size(), 0);
    };
    trial.loop = [&](std::uint64_t times) {
      loop({first_target, shape.peers, source.data(), words, shape.depth, times});
    };
    trial.inspect = [&](Tally& tally, std::uint64_t) {
      if (world::rank() >= first_target) tally.expect_pattern(window_, source.size());
    };
    measure(trial);
  }
}

}  // namespace pgaswatch::rma
