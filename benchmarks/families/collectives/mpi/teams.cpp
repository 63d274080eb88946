// MPI's blocking collectives, on all ranks and on those that share memory.
#include <vector>

#include "families/collectives/collectives.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::collectives {

static void measure_team(Session& session, Scope scope, MPI_Comm ranks) {
  std::vector<Word> source(buffer_words(session)), result(source.size());
  Team team{scope, 0, 0, source.data(), result.data()};
  MPI_Comm_rank(ranks, &team.member);
  MPI_Comm_size(ranks, &team.members);

  measure_barrier(session, team, [=](Word times) {
    for (Word i = 0; i < times; ++i) MPI_Barrier(ranks);
  });

  measure_broadcast(session, team, [=](std::size_t words, Word times) {
    int root = 0;
    for (Word i = 0; i < times; ++i) {
      if (team.member == root) ++team.source[0];
      MPI_Bcast(team.source, words, MPI_UINT64_T, root, ranks);
      if (++root == team.members) root = 0;
    }
  });

  measure_reduction(session, team, [=](std::size_t words, Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      ++team.source[0];
      MPI_Allreduce(team.source, team.result, words, MPI_UINT64_T, MPI_SUM, ranks);
      sum += team.result[0];
    }
    return sum;
  });

  measure_reduce_broadcast(session, team, [=](std::size_t words, Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      ++team.source[0];
      MPI_Reduce(team.source, team.result, words, MPI_UINT64_T, MPI_SUM, 0, ranks);
      MPI_Bcast(team.result, words, MPI_UINT64_T, 0, ranks);
      sum += team.result[0];
    }
    return sum;
  });
}

static void run(Session& session) {
  measure_team(session, Scope::world, MPI_COMM_WORLD);
  MPI_Comm node;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  int members = 0;
  MPI_Comm_size(node, &members);
  if (has_local_team(session, members)) measure_team(session, Scope::local, node);
  MPI_Comm_free(&node);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::collectives
