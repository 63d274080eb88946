// As natural-vis, but neighbours synchronise by flags, and only after the puts: the smoother
// alternates two arrays, so the ghosts being written are never those being read.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::hpgmg {

static void run(Session& session) {
  const Footprint needed = footprint(session);
  const Heaps heaps(needed.words);
  const SharedArrays<long> flags(needed.slots);
  for (std::size_t slot = 0; slot < needed.slots; ++slot) flags.local()[slot] = 0;
  upcxx::barrier();

  const auto deliver = [&](const Exchange& exchange) {
    upcxx::promise<> landed, raised;
    for (const Message& send : exchange.sends) {
      const auto target = heaps[send.peer];
      if (target.is_local()) {
        copy_cells(exchange.heap, send.from, target.local(), send.to);
      } else {
        upcxx::rput_strided<3>(exchange.heap + send.from.offset, byte_strides(send.from),
                               target + send.to.offset, byte_strides(send.to), extents(send.from),
                               upcxx::operation_cx::as_promise(landed));
        exchange.count(send.words());
      }
    }
    exchange.enter(Phase::sync);
    landed.finalize().wait();
    __atomic_thread_fence(__ATOMIC_RELEASE);  // for the plain stores
    for (const Message& send : exchange.sends) {
      upcxx::rput(exchange.number, flags[send.peer] + send.slot,
                  upcxx::operation_cx::as_promise(raised));
      exchange.count(1);
    }
    for (const Message& receive : exchange.receives) {
      const long* const flag = flags.local() + receive.slot;
      while (__atomic_load_n(flag, __ATOMIC_ACQUIRE) < exchange.number) upcxx::progress();
    }
    raised.finalize().wait();
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::hpgmg
