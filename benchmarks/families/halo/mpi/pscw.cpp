// Puts into a dynamic window, between post, start, complete and wait. After a regrid a rank
// attaches a new inbox, and sends each neighbour the address of its part.
#include <memory>

#include "families/halo/halo.hpp"
#include "harness/world.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::halo {
namespace {

struct Inbox {
  MPI_Win window = MPI_WIN_NULL;
  MPI_Group neighbours = MPI_GROUP_NULL;
  std::unique_ptr<Word[]> words;
  std::vector<MPI_Aint> targets;  // this rank's part of each neighbour's inbox

  void release() {
    if (!words) return;
    MPI_Win_detach(window, words.get());
    MPI_Group_free(&neighbours);
    words.reset();
  }

  void renew(const Exchange& exchange) {
    const Plan& plan = exchange.plan;
    const int count = plan.neighbours.size();
    release();
    words.reset(new Word[plan.inbox_words]);
    MPI_Win_attach(window, words.get(), plan.inbox_words * sizeof(Word));

    std::vector<int> ranks(count);
    std::vector<MPI_Aint> parts(count);
    std::vector<MPI_Request> requests(2 * count);
    targets.resize(count);
    for (int i = 0; i < count; ++i) {
      ranks[i] = plan.neighbours[i].rank;
      MPI_Get_address(&words[plan.neighbours[i].receive.inbox], &parts[i]);
      MPI_Irecv(&targets[i], 1, MPI_AINT, ranks[i], 0, MPI_COMM_WORLD, &requests[i]);
      MPI_Isend(&parts[i], 1, MPI_AINT, ranks[i], 0, MPI_COMM_WORLD, &requests[count + i]);
      exchange.count_message(1);
    }
    neighbours = group_of(ranks.data(), count);
    MPI_Waitall(2 * count, requests.data(), MPI_STATUSES_IGNORE);
  }
};

void run(Session& session) {
  std::vector<Word> outbox(footprint(session, Meshes::irregular).buffer_words);
  Inbox inbox;
  // A lone rank puts nothing, and Open MPI 4.1 would refuse it a dynamic window.
  const bool alone = world::ranks() == 1;
  if (!alone) MPI_Win_create_dynamic(MPI_INFO_NULL, MPI_COMM_WORLD, &inbox.window);

  measure(session, Meshes::irregular, [&](const Exchange& exchange) {
    const std::vector<Neighbour>& neighbours = exchange.plan.neighbours;
    if (neighbours.empty()) return exchange.copy_locally();
    if (exchange.regridded) {
      exchange.enter(Phase::address_exchange);
      inbox.renew(exchange);
    }
    exchange.enter(Phase::send);
    MPI_Win_post(inbox.neighbours, 0, inbox.window);
    for (const Neighbour& neighbour : neighbours) exchange.pack(neighbour, outbox.data());
    exchange.enter(Phase::send);
    MPI_Win_start(inbox.neighbours, 0, inbox.window);
    for (std::size_t i = 0; i < neighbours.size(); ++i) {
      const int words = neighbours[i].send.words;
      MPI_Put(&outbox[neighbours[i].outbox], words, MPI_UINT64_T, neighbours[i].rank,
              inbox.targets[i], words, MPI_UINT64_T, inbox.window);
      exchange.count_message(words);
    }
    exchange.copy_locally();
    exchange.enter(Phase::wait);
    MPI_Win_complete(inbox.window);
    MPI_Win_wait(inbox.window);
    for (const Neighbour& neighbour : neighbours) exchange.unpack(neighbour, inbox.words.get());
  });

  inbox.release();
  if (!alone) MPI_Win_free(&inbox.window);
}

}  // namespace

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::halo
