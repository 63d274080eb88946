// GASNet-EX's collectives, on all ranks and on those that share memory, each waited for.
#include "families/collectives/collectives.hpp"
#include "harness/world.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::collectives {

static void measure_team(Session& session, Scope scope, gex_TM_t ranks) {
  std::vector<Word> source(buffer_words(session)), result(source.size());
  const Team team{scope, static_cast<int>(gex_TM_QueryRank(ranks)),
                  static_cast<int>(gex_TM_QuerySize(ranks)), source.data(), result.data()};
  const auto broadcast = [=](Word* buffer, std::size_t words, int root) {
    gex_Event_Wait(gex_Coll_BroadcastNB(ranks, root, buffer, buffer, words * sizeof(Word), 0));
  };

  measure_barrier(session, team, [=](Word times) {
    for (Word i = 0; i < times; ++i) gasnet::barrier(ranks);
  });

  measure_broadcast(session, team, [=](std::size_t words, Word times) {
    int root = 0;
    for (Word i = 0; i < times; ++i) {
      if (team.member == root) ++team.source[0];
      broadcast(team.source, words, root);
      if (++root == team.members) root = 0;
    }
  });

  measure_reduction(session, team, [=](std::size_t words, Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      ++team.source[0];
      gex_Event_Wait(gex_Coll_ReduceToAllNB(ranks, team.result, team.source, GEX_DT_U64,
                                            sizeof(Word), words, GEX_OP_ADD, nullptr, nullptr, 0));
      sum += team.result[0];
    }
    return sum;
  });

  measure_reduce_broadcast(session, team, [=](std::size_t words, Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      ++team.source[0];
      gex_Event_Wait(gex_Coll_ReduceToOneNB(ranks, 0, team.result, team.source, GEX_DT_U64,
                                            sizeof(Word), words, GEX_OP_ADD, nullptr, nullptr, 0));
      broadcast(team.result, words, 0);
      sum += team.result[0];
    }
    return sum;
  });
}

static void run(Session& session) {
  gex_Rank_t neighbourhood = 0;
  gex_System_QueryMyPosition(nullptr, &neighbourhood, nullptr, nullptr);
  const auto split = [=](gex_TM_t* team, void* scratch, std::size_t bytes, gex_Flags_t flags) {
    return gex_TM_Split(team, gasnet::everyone, neighbourhood, world::rank(), scratch, bytes,
                        flags);
  };
  gex_TM_t local = GEX_TM_INVALID;
  const std::size_t scratch_bytes =
      world::max(split(&local, nullptr, 0, GEX_FLAG_TM_SCRATCH_SIZE_RECOMMENDED));
  const SegmentArrays<char> scratch(scratch_bytes);
  split(&local, scratch.local(), scratch_bytes, 0);

  measure_team(session, Scope::world, gasnet::everyone);
  if (has_local_team(session, gex_TM_QuerySize(local))) measure_team(session, Scope::local, local);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::collectives
