#include "families/gups/gups.hpp"

#include <algorithm>
#include <cinttypes>
#include <cmath>
#include <cstdio>
#include <numeric>

#include "families/gups/reference.hpp"
#include "harness/session.hpp"
#include "harness/world.hpp"

namespace pgaswatch::gups {
namespace {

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

// HPC Challenge allows 1%. A batch cannot shrink below one update, so with many ranks on a small
// table a correct runtime loses more: two to ten words a rank, if the ranks run in lockstep.
std::uint64_t allowed_wrong_words(const Table& table, Consistency consistency) {
  if (consistency == Consistency::atomic) return 0;
  return std::max<std::uint64_t>(table.words() / 100, 16 * world::ranks());
}

Verdict judge(const Table& table, const Differences& found, std::uint64_t allowed) {
  char hex[19];
  std::snprintf(hex, sizeof hex, "0x%016" PRIx64, found.table_sum);
  Verdict verdict{"",
                  {{"log2_words", table.log2_words},
                   {"table_sum", hex},
                   {"checked_words", found.checked_words},
                   {"wrong_words", found.wrong_words},
                   {"allowed_words", allowed}}};
  if (found.wrong_words > allowed) {
    verdict.error = (found.checked_words < table.words() ? "about " : "") +
                    std::to_string(found.wrong_words) + " of " + std::to_string(table.words()) +
                    " words differ from a replay of the stream; at most " +
                    std::to_string(allowed) + " may";
  } else if (allowed == 0 && found.fingerprint_differs) {
    verdict.error = "the table's fingerprint differs from that of a replay of the stream";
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
    Measurement measurement;
    measurement.series = {"update_rate", table.params, "GUP/s", 1e-9 * table.updates()};
    const std::uint64_t allowed = allowed_wrong_words(table, consistency);
    if (allowed > table.words() / 2) {
      session.report_unsupported(measurement.series,
                                 "so many ranks would race on so few words that the result could "
                                 "not be verified; choose a larger size");
      continue;
    }

    std::vector<std::uint64_t> first_words;
    for (int rank = 0; rank <= world::ranks(); ++rank) {
      first_words.push_back(table.first_word(rank));
    }
    const std::size_t batch = consistency == Consistency::racy ? racy_batch(table) : max_in_flight;
    const Updates updates = own_updates(table, batch, first_words.data());
    const std::uint64_t first = first_words[world::rank()], end = first_words[world::rank() + 1];
    const Reference reference(table);

    measurement.operations = updates.remaining;
    measurement.warm_ups =
        session.size() == Size::smoke ? 0 : 1;  // there may be time for only one pass
    measurement.prepare = [&] {
      std::iota(share, share + (end - first), first);
      synchronise();
    };
    measurement.run = [&](std::uint64_t, PhaseClock&) {
      return apply(updates);
    };
    measurement.verify = [&](std::uint64_t) {
      synchronise();
      Verdict verdict = judge(table, reference.compare(share), allowed);
      verdict.check.add("batch", batch);
      return verdict;
    };
    session.measure(measurement);
  }
}

}  // namespace pgaswatch::gups
