#include "families/rpc/rpc.hpp"

#include "harness/session.hpp"
#include "harness/tally.hpp"
#include "harness/world.hpp"

namespace pgaswatch::rpc {
namespace {

constexpr std::size_t KiB = 1024;
constexpr int flood_window = 64;

// Payloads in bytes. UPC++ refuses an argument type of more than 512 bytes.
struct Sizes {
  std::vector<std::size_t> trivial, custom, sequence, flooded_view;
};

Sizes sizes_for(Size size) {
  if (size == Size::smoke) return {{8}, {64}, {4 * KiB}, {4 * KiB}};
  if (size == Size::nightly) {
    return {{8, 64, 512}, {64, 512}, {64, 4 * KiB, 256 * KiB}, {512, 32 * KiB}};
  }
  return {{8, 64, 512},
          {64, 512},
          {8, 64, 512, 4 * KiB, 32 * KiB, 256 * KiB, 1024 * KiB},
          {64, 512, 4 * KiB, 32 * KiB, 256 * KiB}};
}

Series series_of(const Case& shape) {
  constexpr const char* arguments[] = {"trivial", "custom", "vector", "view"};
  JsonObject params{{"call", shape.call == Call::rpc ? "rpc" : "rpc_ff"},
                    {"argument", arguments[static_cast<int>(shape.argument)]},
                    {"target", shape.target == Target::self ? "self" : "peer"},
                    {"bytes", shape.bytes}};
  if (shape.window == 1) return {"round_trip_latency", params};
  params.add("window", shape.window);
  return {"flood_rate", params, "calls/s", static_cast<double>(shape.window)};
}

}  // namespace

Inbox inbox;

std::vector<Case> cases(const Session& session) {
  session.accept_settings({});
  const Sizes sizes = sizes_for(session.size());
  std::vector<Case> all;
  for (const Target target : {Target::self, Target::peer}) {
    if (target == Target::peer && world::ranks() == 1) continue;
    const auto add = [&](Call call, Argument argument, const std::vector<std::size_t>& payloads,
                         int window) {
      for (const std::size_t bytes : payloads)
        all.push_back({call, argument, target, bytes, window});
    };
    add(Call::rpc, Argument::trivial, sizes.trivial, 1);
    add(Call::rpc, Argument::custom, sizes.custom, 1);
    add(Call::rpc, Argument::vector, sizes.sequence, 1);
    add(Call::rpc, Argument::view, sizes.sequence, 1);
    add(Call::rpc_ff, Argument::trivial, {sizeof(Word)}, 1);
    for (const Call call : {Call::rpc, Call::rpc_ff}) {
      add(call, Argument::trivial, {sizeof(Word)}, flood_window);
      if (target == Target::peer) add(call, Argument::view, sizes.flooded_view, flood_window);
    }
  }
  return all;
}

std::vector<Word> payload(const Case& shape) {
  std::vector<Word> words(shape.bytes / sizeof(Word));
  write_pattern(words.data(), words.size());
  return words;
}

void measure(Session& session, const Case& shape,
             FunctionRef<void(int target, std::uint64_t rounds)> loop) {
  const int target = shape.target == Target::self ? 0 : world::ranks() - 1;
  const bool is_origin = world::rank() == 0;
  const std::size_t words = shape.bytes / sizeof(Word);
  const std::uint64_t window = shape.window;
  Measurement measurement;
  measurement.series = series_of(shape);
  measurement.calibrate = true;
  measurement.operations = shape.window;
  measurement.prepare = [&] {
    inbox.calls = inbox.sum_of_ends = 0;
    inbox.first_payload.assign(words, 0);
    inbox.window = inbox.left_in_round = shape.window;
  };
  measurement.run = [&](std::uint64_t rounds, PhaseClock&) {
    if (!is_origin) return Traffic{};
    loop(target, rounds);
    return Traffic{window, window * shape.bytes};
  };
  measurement.verify = [&](std::uint64_t rounds) {
    Tally tally;
    const std::uint64_t calls = world::rank() == target ? rounds * window : 0;
    tally.expect(inbox.calls, calls);
    if (world::rank() == target) {
      tally.expect(inbox.sum_of_ends, calls * (pattern(0) + pattern(words - 1)));
      tally.expect(inbox.first_payload.size(), words);
      tally.expect_pattern(inbox.first_payload.data(), inbox.first_payload.size());
    }
    return tally.verdict_of_all_ranks();
  };
  session.measure(measurement);
}

}  // namespace pgaswatch::rpc
