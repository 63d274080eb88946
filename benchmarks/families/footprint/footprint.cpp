#include "families/footprint/footprint.hpp"

#include <algorithm>

#include "families/footprint/resident.hpp"
#include "harness/lifetime.hpp"
#include "harness/session.hpp"
#include "harness/tally.hpp"
#include "harness/world.hpp"

namespace pgaswatch::footprint {
namespace {

// Enough for a runtime to fill its pools and to go round its queues.
constexpr Word warm_up_operations = 10'000;
constexpr const char* no_smaps = "this kernel has no /proc/self/smaps";

const Series finish_time{"finish_time", {}};

// Over all ranks, since a shared page's parts add up only there.
std::uint64_t total_bytes(const void* heap = nullptr) {
  world::barrier();
  return world::sum(resident_bytes(heap));
}

void report_memory(Session& session, const char* after, const void* heap, const Verdict& verdict) {
  const Series series{"memory_per_rank", {{"after", after}}, "B"};
  const std::uint64_t bytes = total_bytes(heap);
  if (bytes == 0) return session.report_unsupported(series, no_smaps);
  session.report_figure(series, bytes / world::ranks(), verdict);
}

Verdict check_ranks() {
  const Word ranks = world::ranks();
  Tally tally;
  tally.expect(world::sum(world::rank() + 1), ranks * (ranks + 1) / 2);
  return tally.verdict_of_all_ranks("ranks got a wrong sum of the ranks' numbers");
}

Verdict exercise(Word operations, Word* words, FunctionRef<Word(Rounds)> loop,
                 FunctionRef<void()> synchronise) {
  const Rounds rounds{world::ranks() - 1, operations / operations_a_round};
  words[0] = 0;
  words[1] = 1;
  synchronise();
  world::barrier();
  Tally tally;
  if (world::rank() == 0) tally.expect(loop(rounds), 3 * (rounds.count * (rounds.count + 1) / 2));
  world::barrier();
  synchronise();
  if (world::rank() == rounds.target) {
    tally.expect(words[0], rounds.count);
    tally.expect(words[1], rounds.count + 1);
  }
  return tally.verdict_of_all_ranks();
}

}  // namespace

void measure_start(Session& session, const void* heap) {
  session.accept_settings({});
  const Verdict verdict = check_ranks();
  session.report_figure({"start_time", {}}, world::max(lifetime::start_seconds()), verdict);
  report_memory(session, "start", heap, verdict);
}

void measure_contact(Session& session, const void* heap, Word* marks, FunctionRef<void()> contact,
                     FunctionRef<void()> synchronise) {
  std::fill_n(marks, world::ranks(), 0);
  synchronise();
  world::barrier();
  contact();
  world::barrier();
  synchronise();
  Tally tally;
  for (int rank = 0; rank < world::ranks(); ++rank) tally.expect(marks[rank], mark_of(rank));
  report_memory(session, "contact", heap, tally.verdict_of_all_ranks());
}

void measure_growth(Session& session, Word* words, FunctionRef<Word(Rounds)> loop,
                    FunctionRef<void()> synchronise) {
  const Word operations = session.size() == Size::smoke ? 10'000 : 1'000'000;
  const Series series{"memory_growth", {{"operations", operations}}, "B"};
  if (!session.wants(series) || session.counts_instructions()) return;
  Verdict verdict = exercise(warm_up_operations, words, loop, synchronise);
  const std::uint64_t before = total_bytes();
  if (before == 0) return session.report_unsupported(series, no_smaps);
  if (verdict.error.empty()) verdict = exercise(operations, words, loop, synchronise);
  session.report_figure(series, std::max(total_bytes(), before) - before, verdict);
}

void report_build(Session& session, const BuildCost& cost) {
  // One build's time would repeat in every launch and pass for exact, so it is no series.
  const Verdict timed{"", {{"compile_seconds", cost.compile_seconds}}};
  session.report_figure({"preprocessed_size", {}, "B"}, cost.preprocessed_bytes, {});
  session.report_figure({"compile_memory", {}, "B"}, cost.compiler_bytes, timed);
  session.report_figure({"code_size", {{"of", "object"}}, "B"}, cost.object_code_bytes, {});
  session.report_figure({"code_size", {{"of", "program"}}, "B"}, cost.program_code_bytes, {});
}

void measure_finish(Session& session) { session.report_time_to_stop(finish_time); }

void finish_unsupported(Session& session, const char* reason) {
  session.report_unsupported(finish_time, reason);
}

}  // namespace pgaswatch::footprint
