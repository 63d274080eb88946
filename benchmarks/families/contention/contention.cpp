#include "families/contention/contention.hpp"

#include <algorithm>

#include "harness/session.hpp"
#include "harness/tally.hpp"
#include "harness/world.hpp"

namespace pgaswatch::contention {
namespace {

constexpr std::size_t max_window_bytes = 32 << 20;

std::vector<std::size_t> message_bytes(Size size) {
  if (size == Size::smoke) return {8, 4 << 10};
  if (size == Size::nightly) return {8, 4 << 10, 256 << 10};
  return {8, 64, 512, 4 << 10, 32 << 10, 256 << 10, 1 << 20};
}

// Those of which a window can hold one from every rank.
std::vector<std::size_t> block_bytes(Size size) {
  std::vector<std::size_t> sizes = message_bytes(size);
  while (sizes.size() > 1 && sizes.back() * world::ranks() > max_window_bytes) sizes.pop_back();
  return sizes;
}

Series counter_rate(const char* metric) {
  return {metric, {}, "operations/s", 1.0 * world::ranks()};
}

Series signal_latency(std::size_t bytes) { return {"put_signal_latency", {{"bytes", bytes}}}; }

// Word `index` of the block that goes from one rank to another.
Word block_word(int from, int to, std::size_t index) {
  return pattern(index) + (Word(from) << 32) + to;
}

void write_block(Word* block, std::size_t words, int to) {
  for (std::size_t i = 0; i < words; ++i) block[i] = block_word(world::rank(), to, i);
}

void expect_blocks(Tally& tally, const Word* window, std::size_t words, int first_sender) {
  for (int from = first_sender; from < world::ranks(); ++from) {
    for (std::size_t i = 0; i < words; ++i) {
      tally.expect(window[from * words + i], block_word(from, world::rank(), i));
    }
  }
}

}  // namespace

std::size_t window_words(const Session& session) {
  session.accept_settings({});
  const std::size_t blocks = block_bytes(session.size()).back() * world::ranks();
  return std::max(blocks, message_bytes(session.size()).back()) / sizeof(Word);
}

struct Operations::Trial {
  Series series;
  std::size_t cleared_words;  // of the window, before each sample
  std::function<Traffic(std::uint64_t times)> loop;
  std::function<void(Tally&, std::uint64_t times)> inspect;
};

void Operations::measure(const Trial& trial) {
  Measurement measurement;
  measurement.series = trial.series;
  measurement.calibrate = true;
  measurement.prepare = [&] {
    std::fill_n(window_, trial.cleared_words, 0);
    if (synchronise_) (*synchronise_)();
  };
  measurement.run = [&](std::uint64_t times, PhaseClock&) {
    return trial.loop(times);
  };
  measurement.verify = [&](std::uint64_t times) {
    if (synchronise_) (*synchronise_)();
    Tally tally;
    trial.inspect(tally, times);
    return tally.verdict_of_all_ranks();
  };
  session_.measure(measurement);
}

void Operations::measure_counter(const char* metric, Traffic traffic,
                                 FunctionRef<Word(Word times)> loop) {
  Word sum = 0;
  const auto run = [&](std::uint64_t times) {
    sum = loop(times);
    return traffic;
  };
  const auto inspect = [&](Tally& tally, std::uint64_t times) {
    const Word fetched = world::sum(sum), count = times * world::ranks();
    if (world::rank() != hub) return;
    tally.expect(*window_, count);
    tally.expect(fetched, count % 2 ? (count - 1) / 2 * count : count / 2 * (count - 1));
  };
  measure({counter_rate(metric), 1, run, inspect});
}

void Operations::atomic(FunctionRef<Word(Word times)> loop) {
  measure_counter("atomic_rate", {1, 2 * sizeof(Word)}, loop);
}

void Operations::lock(FunctionRef<Word(Word times)> loop) {
  measure_counter("lock_rate", {2, 2 * sizeof(Word)}, loop);
}

void Operations::lock_unsupported(const char* reason) {
  session_.report_unsupported(counter_rate("lock_rate"), reason);
}

void Operations::incast(FunctionRef<void(Blocks)> loop) {
  const int first_sender = world::ranks() > 1 ? 1 : 0;
  for (const std::size_t bytes : block_bytes(session_.size())) {
    const std::size_t words = bytes / sizeof(Word);
    std::vector<Word> source(words);
    write_block(source.data(), words, hub);
    const auto run = [&](std::uint64_t times) {
      if (world::rank() < first_sender) return Traffic{};
      loop({source.data(), words, times});
      return Traffic{1, bytes};
    };
    const auto inspect = [&](Tally& tally, std::uint64_t) {
      if (world::rank() == hub) expect_blocks(tally, window_, words, first_sender);
    };
    const double work = 1.0 * bytes * (world::ranks() - first_sender);
    const Series series{"incast_bandwidth", {{"bytes", bytes}}, "B/s", work};
    measure({series, words * world::ranks(), run, inspect});
  }
}

void Operations::all_to_all(Word* outbox, FunctionRef<void(Blocks)> loop) {
  const std::size_t ranks = world::ranks();
  for (const std::size_t bytes : block_bytes(session_.size())) {
    const std::size_t words = bytes / sizeof(Word);
    for (std::size_t to = 0; to < ranks; ++to) write_block(outbox + to * words, words, to);
    const auto run = [&](std::uint64_t times) {
      loop({outbox, words, times});
      return Traffic{ranks, ranks * bytes};
    };
    const auto inspect = [&](Tally& tally, std::uint64_t) {
      expect_blocks(tally, window_, words, 0);
    };
    measure({{"all_to_all_latency", {{"bytes", bytes}}}, words * ranks, run, inspect});
  }
}

// A round trip between the first and the last rank. Each message ends in its number, so that a
// signal that overtakes its data shows.
void Operations::put_signal(Word& signal, FunctionRef<void(Signalled)> send,
                            FunctionRef<void(Word)> await) {
  const int last = world::ranks() - 1, partner = last - world::rank();
  const bool serves = world::rank() == 0, takes_part = serves || world::rank() == last;
  for (const std::size_t bytes : message_bytes(session_.size())) {
    const std::size_t words = bytes / sizeof(Word);
    std::vector<Word> source(words);
    write_pattern(source.data(), words);
    Word stale = signal = 0;
    const auto run = [&](std::uint64_t times) {
      if (!takes_part) return Traffic{};
      for (Word number = 1; number <= times; ++number) {
        const auto pass = [&] {
          source.back() = number;
          send({partner, source.data(), words, number});
        };
        if (serves) pass();
        await(number);
        stale += window_[words - 1] != number;
        if (!serves) pass();
      }
      return Traffic{1, bytes + sizeof(Word)};
    };
    const auto inspect = [&](Tally& tally, std::uint64_t) {
      signal = 0;
      if (!takes_part) return;
      tally.expect(stale, 0);
      tally.expect_pattern(window_, words - 1);
    };
    measure({signal_latency(bytes), words, run, inspect});
  }
}

void Operations::put_signal_unsupported(const char* reason) {
  for (const std::size_t bytes : message_bytes(session_.size())) {
    session_.report_unsupported(signal_latency(bytes), reason);
  }
}

}  // namespace pgaswatch::contention
