// Posts every receive, then sends each slab's pieces as soon as it is transformed.
#include <vector>

#include "families/ft/pencils.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::ft {

static void run(Session& session) {
  const Buffer heap = allocate(heap_elements(session));
  std::vector<MPI_Request> requests;

  measure(session, heap.get(), [&](const Exchange& exchange) {
    const Team& team = exchange.team;
    requests.clear();
    // Messages between two ranks keep their order, so they need no tags.
    for (std::size_t slab = 0; slab < exchange.slabs; ++slab) {
      for (int member = 0; member < team.members; ++member) {
        if (member == team.me) continue;
        MPI_Irecv(&heap[exchange.inbox + exchange.place(member, slab)], exchange.piece,
                  MPI_C_DOUBLE_COMPLEX, team.rank(member), 0, MPI_COMM_WORLD,
                  &requests.emplace_back());
      }
    }
    for (std::size_t slab = 0; slab < exchange.slabs; ++slab) {
      exchange.transform(slab);
      for (int step = 1; step < team.members; ++step) {
        const Message message = exchange.message(step, slab, 1);
        MPI_Isend(&heap[message.source], message.elements, MPI_C_DOUBLE_COMPLEX, message.rank, 0,
                  MPI_COMM_WORLD, &requests.emplace_back());
      }
      // Most MPIs move a large message only during a call.
      int found = 0;
      MPI_Iprobe(MPI_ANY_SOURCE, 1, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
    }
    MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::ft
