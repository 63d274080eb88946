#include "families/gups/gups.hpp"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <numeric>

#include "harness/session.hpp"
#include "harness/world.hpp"

namespace pgaswatch::gups {
namespace {

constexpr std::uint64_t updates_per_word = 4;

struct Table {
  int log2_words;
  JsonObject params;

  std::uint64_t words() const { return std::uint64_t{1} << log2_words; }
  std::uint64_t updates() const { return updates_per_word * words(); }

  std::uint64_t first_word(int rank) const {
    return (words() * rank + world::ranks() - 1) / world::ranks();
  }
};

Table strong(int log2_words) {
  return {log2_words, {{"scaling", "strong"}, {"log2_words", log2_words}}};
}

// The table is a power of two, so it grows only when the rank count reaches the next one.
Table weak(int log2_words_per_rank) {
  int log2_ranks = 0;
  while (world::ranks() >> (log2_ranks + 1)) ++log2_ranks;
  return {log2_words_per_rank + log2_ranks,
          {{"scaling", "weak"}, {"log2_words_per_rank", log2_words_per_rank}}};
}

std::vector<Table> tables(const Session& session) {
  session.accept_settings({"log2_words"});
  if (const auto chosen = session.integer_setting("log2_words", 4, 40)) return {strong(*chosen)};
  // The instructions of an update hardly depend on the table, and Valgrind is slow.
  if (session.size() == Size::smoke || session.counts_instructions()) return {strong(16)};
  if (session.size() == Size::nightly) return {strong(20), weak(22)};
  return {strong(26), weak(23)};
}

// An update is lost when its word lies between some get and the put that follows it. Two limits
// keep the loss well under 1%, and the batch the same on 1 to 8 ranks.
std::size_t racy_batch(const Table& table) {
  // About ranks * batch words are in that state at any moment, and about four times as many end up
  // wrong.
  const std::uint64_t among_ranks = table.words() / (2048 * std::max(world::ranks(), 8));
  // The stream revisits words far sooner than chance would: at 2^20, batches of 128 lose 1% alone.
  const std::uint64_t within_batch = std::max<std::uint64_t>(table.words() >> 16, 16);
  return std::clamp<std::uint64_t>(std::min(among_ranks, within_batch), 1, max_in_flight);
}

// Replays the whole stream, so that the expected table depends on neither the runtime nor the jump
// ahead.
std::vector<Word> expected_share(const Table& table) {
  const std::uint64_t first = table.first_word(world::rank());
  std::vector<Word> share(table.first_word(world::rank() + 1) - first);
  std::iota(share.begin(), share.end(), first);
  Word value = 1;
  for (std::uint64_t i = 0; i < table.updates(); ++i) {
    value = next(value);
    const std::uint64_t offset = (value & (table.words() - 1)) - first;
    if (offset < share.size()) share[offset] ^= value;
  }
  return share;
}

Verdict compare(const Table& table, const Word* share, const std::vector<Word>& expected,
                Consistency consistency) {
  std::uint64_t totals[2] = {};
  auto& [wrong, sum] = totals;
  for (std::size_t i = 0; i < expected.size(); ++i) {
    wrong += share[i] != expected[i];
    sum += share[i];
  }
  world::sum_each(totals, 2);
  char hex[19];
  std::snprintf(hex, sizeof hex, "0x%016" PRIx64, sum);
  Verdict verdict{"",
                  {{"log2_words", table.log2_words}, {"table_sum", hex}, {"wrong_words", wrong}}};
  const std::uint64_t allowed = consistency == Consistency::racy ? table.words() / 100 : 0;
  if (wrong > allowed) {
    verdict.error = std::to_string(wrong) + " of " + std::to_string(table.words()) +
                    " words differ from a replay of the stream; at most " +
                    std::to_string(allowed) + " may";
  }
  return verdict;
}

Updates own_updates(const Table& table, std::size_t batch, const std::uint64_t* first_words) {
  const std::uint64_t begin = updates_per_word * first_words[world::rank()];
  const std::uint64_t end = updates_per_word * first_words[world::rank() + 1];
  const std::uint64_t most = updates_per_word * first_words[1];  // no share exceeds rank 0's
  // Stretches of the stream that lie a large power of two apart hit the same words in step.
  // Multiples of the golden ratio keep the ranks' starting points off such distances.
  const double fraction = std::fmod(world::rank() * 0.6180339887498949, 1.0);
  const std::uint64_t start = begin + static_cast<std::uint64_t>(fraction * (end - begin));

  Updates updates{};
  updates.value = stream_after(start);
  updates.value_after_wrap = stream_after(begin);
  updates.remaining = end - begin;
  updates.until_wrap = end - start;
  updates.batch = batch;
  updates.batches = (most + batch - 1) / batch + 1;  // the wrap may split one
  updates.log2_words = table.log2_words;
  updates.ranks = world::ranks();
  updates.first_words = first_words;
  return updates;
}

}  // namespace

std::size_t share_words(const Session& session) {
  std::size_t words = 0;
  for (const Table& table : tables(session)) {
    words = std::max<std::size_t>(words, table.first_word(1));
  }
  return words;
}

void measure(Session& session, Word* share, Consistency consistency,
             FunctionRef<Traffic(Updates)> apply, FunctionRef<void()> synchronise) {
  for (const Table& table : tables(session)) {
    std::vector<std::uint64_t> first_words;
    for (int rank = 0; rank <= world::ranks(); ++rank) {
      first_words.push_back(table.first_word(rank));
    }
    const std::size_t batch = consistency == Consistency::racy ? racy_batch(table) : max_in_flight;
    const Updates updates = own_updates(table, batch, first_words.data());
    const std::vector<Word> expected = expected_share(table);

    Measurement measurement;
    measurement.series = {"update_rate", table.params, "GUP/s", 1e-9 * table.updates()};
    measurement.operations = updates.remaining;
    measurement.warm_ups =
        session.size() == Size::smoke ? 0 : 1;  // there may be time for only one pass
    measurement.prepare = [&] {
      std::iota(share, share + expected.size(), first_words[world::rank()]);
      synchronise();
    };
    measurement.run = [&](std::uint64_t, PhaseClock&) {
      return apply(updates);
    };
    measurement.verify = [&](std::uint64_t) {
      synchronise();
      Verdict verdict = compare(table, share, expected, consistency);
      verdict.check.add("batch", batch);
      return verdict;
    };
    session.measure(measurement);
  }
}

}  // namespace pgaswatch::gups
