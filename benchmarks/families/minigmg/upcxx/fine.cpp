// Puts each contiguous piece of a face straight into the neighbour's ghosts, between barriers.
#include "families/minigmg/minigmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::minigmg {

// Inlined into the exchange, this loop is several percent slower.
[[gnu::noinline]] static void put_block(const Exchange& exchange, const Message& send,
                                        upcxx::global_ptr<double> target, upcxx::promise<>& done) {
  const auto [words, rows, planes] = send.size();
  for (long k = 0; k < planes; ++k) {
    for (long j = 0; j < rows; ++j) {
      upcxx::rput(exchange.heap + send.from.at(j, k), target + send.to.at(j, k), words,
                  upcxx::operation_cx::as_promise(done));
      exchange.count(words);
    }
  }
}

static void run(Session& session) {
  const Heaps heaps(footprint(session).words);

  const auto deliver = [&](const Exchange& exchange) {
    put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
      put_block(exchange, send, heaps[send.peer], done);
    });
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
