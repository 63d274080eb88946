// GASNet-EX's atomics, puts and long active messages. The all-to-all is puts and a barrier.
#include <atomic>

#include "families/contention/contention.hpp"
#include "harness/world.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::contention {

using gasnet::everyone;

static Word own_signal;

static void on_signal(gex_Token_t, void*, std::size_t, gex_AM_Arg_t number) { own_signal = number; }

static void measure_put_signal(Operations& operations, const SegmentArrays<Word>& windows) {
  const auto handler =
      gasnet::register_handler(on_signal, GEX_FLAG_AM_LONG | GEX_FLAG_AM_REQUEST, 1);
  // What a long message cannot hold is put before it.
  const auto send = [&](Signalled put) {
    Word* const source = const_cast<Word*>(put.source);
    const std::size_t most =
        gex_AM_MaxRequestLong(everyone, put.target, GEX_EVENT_NOW, 0, 1) / sizeof(Word);
    const std::size_t ahead = put.words > most ? put.words - most : 0;
    if (ahead > 0) {
      gex_RMA_PutBlocking(everyone, put.target, windows[put.target], source, ahead * sizeof(Word),
                          0);
    }
    gex_AM_RequestLong1(everyone, put.target, handler, source + ahead,
                        (put.words - ahead) * sizeof(Word), windows[put.target] + ahead,
                        GEX_EVENT_NOW, 0, put.number);
  };
  operations.put_signal(own_signal, send,
                        [](Word number) { GASNET_BLOCKUNTIL(own_signal == number); });
}

static void run(Session& session) {
  const SegmentArrays<Word> windows(window_words(session));
  std::vector<Word> outbox(window_words(session));
  const int me = world::rank(), ranks = world::ranks();
  Operations operations(session, windows.local());

  const gasnet::AtomicDomain atomics(GEX_OP_FADD);
  operations.atomic([&](Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) sum += atomics.apply<GEX_OP_FADD>(hub, windows[hub], 1);
    return sum;
  });

  operations.lock_unsupported("GASNet has no locks between ranks");

  operations.incast([&](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      gex_RMA_PutBlocking(everyone, hub, windows[hub] + me * put.words,
                          const_cast<Word*>(put.source), put.words * sizeof(Word), 0);
      std::atomic_signal_fence(std::memory_order_seq_cst);  // or inlined puts could be merged
    }
  });

  operations.all_to_all(outbox.data(), [&](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      for (int step = 1; step <= ranks; ++step) {
        const int peer = (me + step) % ranks;
        gex_RMA_PutNBI(everyone, peer, windows[peer] + me * put.words,
                       const_cast<Word*>(put.source + peer * put.words), put.words * sizeof(Word),
                       GEX_EVENT_DEFER, 0);
      }
      gex_NBI_Wait(GEX_EC_PUT, 0);
      gasnet::barrier();
    }
  });

  measure_put_signal(operations, windows);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::contention
