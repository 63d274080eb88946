// Puts each chunk as soon as it is packed, straight into the neighbour's arrays. An RPC follows
// once per side's last chunk has landed.
#include "families/shift/upcxx/ring.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const SharedArrays<Word> heaps(heap_words(session));

  measure(session, heaps.local(), [&](Domain& domain) {
    while (any_leavers(domain, domain.size())) {
      const auto places = reserve_places(domain);
      upcxx::future<> signalled = upcxx::make_future();
      for (const Side side : sides) {
        const int neighbour = domain.neighbour(side);
        upcxx::promise<> landed;
        domain.pack_in_chunks(side, places[side], [&](const Message& chunk) {
          upcxx::rput(chunk.source, heaps[neighbour] + chunk.target, chunk.words,
                      upcxx::operation_cx::as_promise(landed));
          upcxx::progress();  // a network without RDMA takes in the neighbours' chunks here
        });
        signalled = upcxx::when_all(
            signalled, landed.finalize().then([=] { upcxx::rpc_ff(neighbour, note_signal); }));
      }
      domain.count_control_messages(2);
      signalled.wait();
      domain.admit(await_signals());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
