// OpenSHMEM's collectives on active sets. A destination must be ready on every member before any
// member writes to it again, so a barrier follows each broadcast and each reduction.
#include <algorithm>

#include "families/collectives/collectives.hpp"
#include "harness/world.hpp"
#include "runtimes/shmem.hpp"

// OpenSHMEM 1.5 deprecates active sets, and 1.4 has no teams.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace pgaswatch::collectives {
namespace {

struct SyncArrays {
  long barrier[SHMEM_BARRIER_SYNC_SIZE];
  long broadcast[SHMEM_BCAST_SYNC_SIZE];
  long reduction[SHMEM_REDUCE_SYNC_SIZE];
};

// The team is the ranks from `first` on.
void measure_team(Session& session, Scope scope, int first, int members) {
  const std::size_t max_words = buffer_words(session);
  const SymmetricArray<Word> buffers(2 * max_words);
  const SymmetricArray<long> work(max_words / 2 + 1 + SHMEM_REDUCE_MIN_WRKDATA_SIZE);
  const SymmetricArray<SyncArrays> sync_block(1);
  SyncArrays& sync = *sync_block.data();
  std::fill_n(sync.barrier, SHMEM_BARRIER_SYNC_SIZE, SHMEM_SYNC_VALUE);
  std::fill_n(sync.broadcast, SHMEM_BCAST_SYNC_SIZE, SHMEM_SYNC_VALUE);
  std::fill_n(sync.reduction, SHMEM_REDUCE_SYNC_SIZE, SHMEM_SYNC_VALUE);
  const Team team{scope, shmem_my_pe() - first, members, buffers.data(),
                  buffers.data() + max_words};

  measure_barrier(session, team, [&](Word times) {
    if (scope == Scope::world) {
      for (Word i = 0; i < times; ++i) shmem_barrier_all();
    } else {
      for (Word i = 0; i < times; ++i) shmem_barrier(first, 0, members, sync.barrier);
    }
  });

  measure_broadcast(session, team, [&](std::size_t words, Word times) {
    int root = 0;
    for (Word i = 0; i < times; ++i) {
      if (team.member == root) ++team.source[0];
      shmem_broadcast64(team.source, team.source, words, root, first, 0, members, sync.broadcast);
      shmem_barrier(first, 0, members, sync.barrier);
      if (++root == members) root = 0;
    }
  });

  measure_reduction(session, team, [&](std::size_t words, Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      ++team.source[0];
      shmem_long_sum_to_all(reinterpret_cast<long*>(team.result),
                            reinterpret_cast<long*>(team.source), words, first, 0, members,
                            work.data(), sync.reduction);
      sum += team.result[0];
      shmem_barrier(first, 0, members, sync.barrier);
    }
    return sum;
  });

  reduce_broadcast_unsupported(session, scope, "OpenSHMEM has no reduction to one rank");
}

void run(Session& session) {
  measure_team(session, Scope::world, 0, shmem_n_pes());

  const SymmetricArray<Word> probe(1);
  int first = shmem_my_pe(), last = first, members = 0;
  for (int rank = 0; rank < shmem_n_pes(); ++rank) {
    if (rank != shmem_my_pe() && !shmem_ptr(probe.data(), rank)) continue;
    first = std::min(first, rank);
    last = std::max(last, rank);
    ++members;
  }
  if (world::sum(last - first + 1 != members) > 0) {
    report_unsupported(session, Scope::local, "the ranks that share memory are not consecutive");
  } else if (has_local_team(session, members)) {
    measure_team(session, Scope::local, first, members);
  }
}

}  // namespace

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::collectives
