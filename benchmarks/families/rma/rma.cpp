#include "families/rma/rma.hpp"

#include <algorithm>

#include "families/rma/sizes.hpp"
#include "harness/session.hpp"
#include "harness/tally.hpp"
#include "harness/world.hpp"

namespace pgaswatch::rma {
namespace {

constexpr int origin = 0;
constexpr Traffic one_word{1, sizeof(Word)};
constexpr Traffic word_and_reply{1, 2 * sizeof(Word)};

Series latency(const char* metric, std::size_t bytes, const char* key, const char* value) {
  return {metric, {{"bytes", bytes}, {key, value}}};
}

Series fetch_add_latency(const char* into) {
  return latency("fetch_add_latency", sizeof(Word), "into", into);
}

Series on_node_latency(const char* through) {
  return latency("on_node_put_latency", sizeof(Word), "through", through);
}

JsonObject params_of(const Layout& layout) {
  return {{"bytes", layout.words * sizeof(Word)}, {"pieces", layout.pieces.size()}};
}

Series pieces_latency(const Layout& layout, const std::string& operation) {
  return {(layout.strided ? "strided_" : "irregular_") + operation + "_latency", params_of(layout)};
}

// Rank 0's side of a transfer. It begins on a cache line, or a copy's speed would depend on malloc.
class LocalWords {
 public:
  explicit LocalWords(std::size_t count) : lines_(count * sizeof(Word) / sizeof(Line) + 1) {}
  Word* data() { return reinterpret_cast<Word*>(lines_.data()); }

 private:
  struct alignas(64) Line {
    Word words[8];
  };
  std::vector<Line> lines_;
};

// The pattern as it lies in the window, with zeros in the gaps.
std::vector<Word> spread_pattern(const Layout& layout) {
  std::vector<Word> words(layout.window_words());
  std::size_t index = 0;
  for (const Piece& piece : layout.pieces) {
    for (std::size_t i = 0; i < piece.words; ++i) words[piece.offset + i] = pattern(index++);
  }
  return words;
}

}  // namespace

std::size_t window_words(const Session& session) {
  session.accept_settings({"bytes"});
  std::size_t bytes = transfer_bytes(session).back();
  for (const FloodShape& shape : flood_shapes(session)) {
    bytes = std::max(bytes, shape.bytes * shape.depth);
  }
  for (const Layout& layout : layouts(session)) {
    bytes = std::max(bytes, layout.window_words() * sizeof(Word));
  }
  return bytes / sizeof(Word);
}

int far_rank() { return world::ranks() - 1; }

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
  measurement.operations = std::max<std::uint64_t>(trial.traffic.messages, 1);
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

void Operations::compare_swap(FunctionRef<Word(Scalar)> loop) {
  measure_counter({{"compare_swap_latency", {{"bytes", sizeof(Word)}}}, {1, 3 * sizeof(Word)}},
                  loop);
}

void Operations::atomic_add(FunctionRef<void(Scalar)> loop) {
  measure_puts({{"atomic_add_latency", {{"bytes", sizeof(Word)}}}, one_word}, far_rank(), window_,
               loop);
}

void Operations::put(FunctionRef<void(Transfer)> loop) {
  const int target = far_rank();
  for (const std::size_t bytes : transfer_bytes(session_)) {
    const std::size_t words = bytes / sizeof(Word);
    LocalWords source(words);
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

void Operations::measure_gets(Trial trial, std::size_t words, FunctionRef<void(Transfer)> loop) {
  const int target = far_rank();
  LocalWords destination(words);
  trial.reset = [&] {
    std::fill_n(destination.data(), words, 0);
  };
  trial.loop = [&](std::uint64_t times) {
    loop({target, destination.data(), words, times});
  };
  trial.inspect = [&](Tally& tally, std::uint64_t) {
    if (world::rank() == origin) tally.expect_pattern(destination.data(), words);
  };
  measure(trial);
}

void Operations::get(FunctionRef<void(Transfer)> loop) {
  for (const std::size_t bytes : transfer_bytes(session_)) {
    const std::size_t words = bytes / sizeof(Word);
    std::fill_n(window_, words, 0);
    if (world::rank() == far_rank()) write_pattern(window_, words);
    measure_gets({latency("get_latency", bytes, "into", "memory"), {1, bytes}}, words, loop);
  }
}

void Operations::flood(FunctionRef<void(Flood)> loop) {
  for (const FloodShape& shape : flood_shapes(session_)) {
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

void Operations::put_pieces(const Layout& layout, FunctionRef<void(Transfer)> loop) {
  measure_spread({pieces_latency(layout, "put"), {1, layout.words * sizeof(Word)}}, layout, loop);
}

void Operations::put_piecewise(const Layout& layout, FunctionRef<void(Transfer)> loop) {
  const Traffic traffic{layout.pieces.size(), layout.words * sizeof(Word)};
  measure_spread({{"piecewise_put_latency", params_of(layout)}, traffic}, layout, loop);
}

void Operations::measure_spread(Trial trial, const Layout& layout,
                                FunctionRef<void(Transfer)> loop) {
  const int target = far_rank();
  const std::vector<Word> expected = spread_pattern(layout);
  std::vector<Word> source(layout.words);
  write_pattern(source.data(), source.size());
  trial.reset = [&] {
    std::fill_n(window_, expected.size(), 0);
  };
  trial.loop = [&](std::uint64_t times) {
    loop({target, source.data(), layout.words, times});
  };
  trial.inspect = [&](Tally& tally, std::uint64_t) {
    if (world::rank() != target) return;
    for (std::size_t i = 0; i < expected.size(); ++i) tally.expect(window_[i], expected[i]);
  };
  measure(trial);
}

void Operations::get_pieces(const Layout& layout, FunctionRef<void(Transfer)> loop) {
  const std::vector<Word> spread = spread_pattern(layout);
  std::fill_n(window_, spread.size(), 0);
  if (world::rank() == far_rank()) std::copy(spread.begin(), spread.end(), window_);
  measure_gets({pieces_latency(layout, "get"), {1, layout.words * sizeof(Word)}}, layout.words,
               loop);
}

}  // namespace pgaswatch::rma
