// Assigns one array to another, between barriers. The runtime packs what is not contiguous.
#include "families/minigmg/minigmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::minigmg {

namespace {

// An array over a domain of the global index space, in any rank's heap.
struct GlobalArray {
  upcxx::global_ptr<double> heap;
  View view;

  // Copies the cells that both arrays have.
  void copy(const Exchange& exchange, const View& source, upcxx::promise<>& done) const {
    const Domain common = view.domain.intersect(source.domain);
    const View from = source.over(common), to = view.over(common);
    upcxx::rput_strided<3>(exchange.heap + from.offset, byte_strides(from), heap + to.offset,
                           byte_strides(to), extents(from), upcxx::operation_cx::as_promise(done));
    exchange.count(volume(common.size()));
  }
};

}  // namespace

static void run(Session& session) {
  const Heaps heaps(footprint(session).words);

  const auto deliver = [&](const Exchange& exchange) {
    put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
      const GlobalArray ghosts{heaps[send.peer], send.to};
      ghosts.copy(exchange, send.from, done);
    });
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
