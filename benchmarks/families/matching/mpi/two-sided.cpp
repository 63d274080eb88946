// One message per round to each neighbour, with all its notes.
#include <vector>

#include "families/matching/matching.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::matching {

static void run(Session& session) {
  for_each_graph(session, [](Problem& problem) {
    std::vector<Note> inbox(inbox_notes(problem));
    std::vector<MPI_Request> requests;
    std::vector<MPI_Status> statuses;
    measure(problem, inbox.data(), Grain::link, [&](const Round& round) {
      requests.resize(2 * round.link_count);
      statuses.resize(requests.size());
      MPI_Request* request = requests.data();
      for (const Link& link : round) {
        MPI_Irecv(inbox.data() + link.note_here(link.read), link.edges - link.read, MPI_UINT32_T,
                  link.rank, 0, MPI_COMM_WORLD, request++);
      }
      for (const Link& link : round) {
        MPI_Isend(round.outbox + link.note_here(link.delivered), link.written - link.delivered,
                  MPI_UINT32_T, link.rank, 0, MPI_COMM_WORLD, request++);
      }
      enter(round.clock, Phase::sync);
      MPI_Waitall(requests.size(), requests.data(), statuses.data());
      const MPI_Status* status = statuses.data();
      for (const Link& link : round) {
        int arrived;
        MPI_Get_count(status++, MPI_UINT32_T, &arrived);
        inbox[link.here + round.parity] = link.read + arrived;
      }
      long total;
      MPI_Allreduce(&round.notes, &total, 1, MPI_LONG, MPI_SUM, MPI_COMM_WORLD);
      return total;
    });
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::matching
