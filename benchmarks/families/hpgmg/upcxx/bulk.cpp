// Packs each block and sends it by a signalling put. A rank waits only for its own senders.
#include "families/hpgmg/hpgmg.hpp"
#include "multigrid/runtimes/upcxx.hpp"

namespace pgaswatch::hpgmg {

// The number of the latest exchange whose message has landed, by slot.
static std::vector<long> landed;

static void run(Session& session) {
  const Footprint needed = footprint(session);
  landed.assign(needed.slots, 0);
  const Heaps heaps(needed.words);

  const auto deliver = [&](const Exchange& exchange) {
    const auto signal = [](int slot, long number) {
      landed[slot] = number;
    };
    upcxx::promise<> sent;
    for (const Message& send : exchange.sends) {
      upcxx::rput(exchange.pack(send), heaps[send.peer] + send.inbox, send.words(),
                  upcxx::source_cx::as_promise(sent) |
                      upcxx::remote_cx::as_rpc(signal, send.slot, exchange.number));
      exchange.count(send.words());
    }
    for (const Message& receive : exchange.receives) {
      exchange.enter(Phase::sync);
      while (landed[receive.slot] < exchange.number) upcxx::progress();
      exchange.enter(Phase::put);
      exchange.unpack(receive);
    }
    exchange.enter(Phase::sync);
    sent.finalize().wait();
    upcxx::discharge();  // otherwise a signal could wait here until the next exchange
  };
  measure(session, heaps.local(), deliver, all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::hpgmg
