// Packs, and makes one put per neighbour.
#include "families/halo/upcxx/barriers.hpp"

namespace pgaswatch::halo {

static void run(Session& session) {
  const std::size_t buffer_words = footprint(session, Meshes::regular).buffer_words;
  const SharedArrays<Word> buffers(2 * buffer_words);
  const Word* const inbox = buffers.local();
  Word* const outbox = buffers.local() + buffer_words;

  measure(session, Meshes::regular, [&](const Exchange& exchange) {
    between_barriers(exchange, [&](const Neighbour& neighbour, upcxx::promise<>& done) {
      const Word* const message = exchange.pack(neighbour, outbox);
      exchange.enter(Phase::send);
      upcxx::rput(message, buffers[neighbour.rank] + neighbour.send.inbox, neighbour.send.words,
                  upcxx::operation_cx::as_promise(done));
      exchange.count_message(neighbour.send.words);
    });
    for (const Neighbour& neighbour : exchange.plan.neighbours) exchange.unpack(neighbour, inbox);
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::halo
