// As natural-local, but a neighbour off this node gets one strided put per block.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::hpgmg {

static void run(Session& session) {
  const Heaps heaps(footprint(session).words);

  const auto deliver = [&](const Exchange& exchange) {
    put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
      const auto target = heaps[send.peer];
      if (target.is_local()) {
        copy_cells(exchange.heap, send.from, target.local(), send.to);
      } else {
        upcxx::rput_strided<3>(exchange.heap + send.from.offset, byte_strides(send.from),
                               target + send.to.offset, byte_strides(send.to), extents(send.from),
                               upcxx::operation_cx::as_promise(done));
        exchange.count(send.words());
      }
    });
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::hpgmg
