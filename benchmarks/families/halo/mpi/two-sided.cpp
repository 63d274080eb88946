// One send and one receive per neighbour, on both kinds of mesh.
#include <memory>

#include "families/halo/halo.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::halo {

static void run_on(Session& session, Meshes meshes) {
  std::vector<Word> outbox(footprint(session, meshes).buffer_words);
  std::unique_ptr<Word[]> inbox;
  std::vector<MPI_Request> receives, sends;

  measure(session, meshes, [&](const Exchange& exchange) {
    const std::vector<Neighbour>& neighbours = exchange.plan.neighbours;
    const int count = neighbours.size();
    if (exchange.regridded) {
      exchange.enter(Phase::address_exchange);
      inbox.reset(new Word[exchange.plan.inbox_words]);
      receives.resize(count);
      sends.resize(count);
    }
    exchange.enter(Phase::send);
    for (int i = 0; i < count; ++i) {
      const Message& receive = neighbours[i].receive;
      MPI_Irecv(&inbox[receive.inbox], receive.words, MPI_UINT64_T, neighbours[i].rank, 0,
                MPI_COMM_WORLD, &receives[i]);
    }
    for (int i = 0; i < count; ++i) {
      const Word* const message = exchange.pack(neighbours[i], outbox.data());
      exchange.enter(Phase::send);
      MPI_Isend(message, neighbours[i].send.words, MPI_UINT64_T, neighbours[i].rank, 0,
                MPI_COMM_WORLD, &sends[i]);
      exchange.count_message(neighbours[i].send.words);
    }
    exchange.copy_locally();
    for (int left = count, arrived = 0; left > 0; --left) {
      exchange.enter(Phase::wait);
      MPI_Waitany(count, receives.data(), &arrived, MPI_STATUS_IGNORE);
      exchange.unpack(neighbours[arrived], inbox.get());
    }
    exchange.enter(Phase::wait);
    MPI_Waitall(count, sends.data(), MPI_STATUSES_IGNORE);
  });
}

static void run(Session& session) {
  run_on(session, Meshes::regular);
  run_on(session, Meshes::irregular);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::halo
