// UPC++'s collectives on world() and local_team(), each waited for.
#include "families/collectives/collectives.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::collectives {

// Whether a team is const differs from one version to another.
template <class Ranks>
static void measure_team(Session& session, Scope scope, Ranks& ranks) {
  std::vector<Word> source(buffer_words(session)), result(source.size());
  const Team team{scope, ranks.rank_me(), ranks.rank_n(), source.data(), result.data()};

  measure_barrier(session, team, [&](Word times) {
    for (Word i = 0; i < times; ++i) upcxx::barrier(ranks);
  });

  measure_broadcast(session, team, [&](std::size_t words, Word times) {
    int root = 0;
    for (Word i = 0; i < times; ++i) {
      if (team.member == root) ++team.source[0];
      upcxx::broadcast(team.source, words, root, ranks).wait();
      if (++root == team.members) root = 0;
    }
  });

  measure_reduction(session, team, [&](std::size_t words, Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      ++team.source[0];
      upcxx::reduce_all(team.source, team.result, words, upcxx::op_fast_add, ranks).wait();
      sum += team.result[0];
    }
    return sum;
  });

  measure_reduce_broadcast(session, team, [&](std::size_t words, Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      ++team.source[0];
      upcxx::reduce_one(team.source, team.result, words, upcxx::op_fast_add, 0, ranks).wait();
      upcxx::broadcast(team.result, words, 0, ranks).wait();
      sum += team.result[0];
    }
    return sum;
  });
}

static void run(Session& session) {
  measure_team(session, Scope::world, upcxx::world());
  if (!has_local_team(session, upcxx::local_team().rank_n())) return;
  measure_team(session, Scope::local, upcxx::local_team());
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::collectives
