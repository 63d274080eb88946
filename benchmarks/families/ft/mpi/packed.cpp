// Transforms every slab, then makes one all-to-all.
#include <map>
#include <vector>

#include "families/ft/pencils.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::ft {

static void run(Session& session) {
  const Buffer heap = allocate(heap_elements(session));
  std::map<std::pair<int, int>, MPI_Comm> teams;  // by shape; the warm-up makes them

  measure(session, heap.get(), [&](const Exchange& exchange) {
    const Team& team = exchange.team;
    const auto [known, is_new] = teams.try_emplace({team.stride, team.members});
    if (is_new) MPI_Comm_split(MPI_COMM_WORLD, team.first, team.me, &known->second);

    exchange.transform_all();
    // MPI_Alltoall would also copy the rank's own block, which no other variant does.
    std::vector<int> counts(team.members), places(team.members);
    for (int step = 1; step < team.members; ++step) {
      const int member = (team.me + step) % team.members;
      counts[member] = exchange.message(step, 0, exchange.slabs).elements;
      places[member] = exchange.place(member, 0);
    }
    MPI_Alltoallv(&heap[exchange.outbox], counts.data(), places.data(), MPI_C_DOUBLE_COMPLEX,
                  &heap[exchange.inbox], counts.data(), places.data(), MPI_C_DOUBLE_COMPLEX,
                  known->second);
  });
  for (auto& team : teams) MPI_Comm_free(&team.second);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::ft
