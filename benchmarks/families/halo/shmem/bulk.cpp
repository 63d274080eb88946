// Packs, and makes one put per neighbour, between two barriers.
#include "families/halo/halo.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::halo {

static void run(Session& session) {
  const std::size_t buffer_words = footprint(session, Meshes::regular).buffer_words;
  const SymmetricArray<Word> buffers(2 * buffer_words);
  Word* const inbox = buffers.data();
  Word* const outbox = inbox + buffer_words;

  measure(session, Meshes::regular, [=](const Exchange& exchange) {
    exchange.enter(Phase::wait);
    shmem_barrier_all();  // every inbox has been unpacked
    for (const Neighbour& neighbour : exchange.plan.neighbours) {
      const Message& send = neighbour.send;
      const Word* const message = exchange.pack(neighbour, outbox);
      exchange.enter(Phase::send);
      shmem_putmem_nbi(inbox + send.inbox, message, send.words * sizeof(Word), neighbour.rank);
      exchange.count_message(send.words);
    }
    exchange.copy_locally();
    exchange.enter(Phase::wait);
    shmem_barrier_all();  // which also completes the puts
    for (const Neighbour& neighbour : exchange.plan.neighbours) exchange.unpack(neighbour, inbox);
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::halo
