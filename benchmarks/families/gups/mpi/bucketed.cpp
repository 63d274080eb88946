// Sorts a batch into a bucket for each rank, exchanges the buckets, and lets owners apply them.
#include <vector>

#include "families/gups/gups.hpp"
#include "harness/world.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const int me = world::rank(), ranks = world::ranks(), peers = ranks - 1;
  std::vector<Word> share(share_words(session));
  std::vector<Word> outgoing(ranks * max_in_flight), incoming(peers * max_in_flight);
  std::vector<int> filled(ranks);
  std::vector<MPI_Request> receives(peers), sends(peers);
  std::vector<MPI_Status> arrivals(peers);

  measure(session, share.data(), Consistency::atomic, [&](Updates updates) {
    const auto apply = [&, first = updates.first_words[me]](const Word* values, int count) {
      for (int i = 0; i < count; ++i) share[updates.index(values[i]) - first] ^= values[i];
    };
    Traffic traffic;
    for (std::uint64_t round = 0; round < updates.batches; ++round) {
      for (int i = 0; i < peers; ++i) {
        MPI_Irecv(&incoming[i * max_in_flight], max_in_flight, MPI_UINT64_T,
                  (me + peers - i) % ranks, 0, MPI_COMM_WORLD, &receives[i]);
      }
      filled.assign(ranks, 0);
      for (std::size_t left = updates.next_batch(); left > 0; --left) {
        const Update update = updates.take();
        outgoing[update.owner * max_in_flight + filled[update.owner]++] = update.value;
      }
      for (int i = 0; i < peers; ++i) {
        const int owner = (me + 1 + i) % ranks;
        MPI_Isend(&outgoing[owner * max_in_flight], filled[owner], MPI_UINT64_T, owner, 0,
                  MPI_COMM_WORLD, &sends[i]);
        traffic.messages += 1;
        traffic.bytes += filled[owner] * sizeof(Word);
      }
      apply(&outgoing[me * max_in_flight], filled[me]);
      MPI_Waitall(peers, receives.data(), arrivals.data());
      for (int i = 0; i < peers; ++i) {
        int count = 0;
        MPI_Get_count(&arrivals[i], MPI_UINT64_T, &count);
        apply(&incoming[i * max_in_flight], count);
      }
      MPI_Waitall(peers, sends.data(), MPI_STATUSES_IGNORE);
    }
    return traffic;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
