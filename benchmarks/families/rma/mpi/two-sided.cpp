// What a put costs without one-sided calls: a send, and an empty message to acknowledge it.
#include <vector>

#include "families/rma/rma.hpp"
#include "harness/world.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::rma {

enum Tag { payload, receipt };

static void run(Session& session) {
  std::vector<Word> memory(window_words(session));
  Word* const inbox = memory.data();
  const int me = world::rank();
  const MPI_Comm all = MPI_COMM_WORLD;
  Operations operations(session, inbox, Operations::Callers::all);

  operations.put([=](Transfer ping) {
    if (me == 0 && ping.target == 0) {
      for (Word i = 0; i < ping.times; ++i) {
        MPI_Sendrecv(ping.local, ping.words, MPI_UINT64_T, 0, payload, inbox, ping.words,
                     MPI_UINT64_T, 0, payload, all, MPI_STATUS_IGNORE);
      }
    } else if (me == 0) {
      for (Word i = 0; i < ping.times; ++i) {
        MPI_Send(ping.local, ping.words, MPI_UINT64_T, ping.target, payload, all);
        MPI_Recv(nullptr, 0, MPI_BYTE, ping.target, receipt, all, MPI_STATUS_IGNORE);
      }
    } else if (me == ping.target) {
      for (Word i = 0; i < ping.times; ++i) {
        MPI_Recv(inbox, ping.words, MPI_UINT64_T, 0, payload, all, MPI_STATUS_IGNORE);
        MPI_Send(nullptr, 0, MPI_BYTE, 0, receipt, all);
      }
    }
  });

  std::vector<MPI_Request> requests;
  operations.flood([=, &requests](Flood flood) {
    const bool receives = me >= flood.first_target;
    const int targets = me == 0 ? flood.targets : 0;
    if (!receives && !targets) return;
    for (Word i = 0; i < flood.times; ++i) {
      requests.clear();
      for (std::size_t at = 0; at < flood.depth * flood.words; at += flood.words) {
        if (receives) {
          MPI_Irecv(inbox + at, flood.words, MPI_UINT64_T, 0, payload, all,
                    &requests.emplace_back());
        }
        for (int peer = 0; peer < targets; ++peer) {
          MPI_Isend(flood.source + at, flood.words, MPI_UINT64_T, flood.first_target + peer,
                    payload, all, &requests.emplace_back());
        }
      }
      MPI_Waitall(requests.size(), requests.data(), MPI_STATUSES_IGNORE);
      if (me != 0) {
        MPI_Send(nullptr, 0, MPI_BYTE, 0, receipt, all);
      } else if (!receives) {
        for (int peer = 0; peer < targets; ++peer) {
          MPI_Recv(nullptr, 0, MPI_BYTE, flood.first_target + peer, receipt, all,
                   MPI_STATUS_IGNORE);
        }
      }
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::rma
