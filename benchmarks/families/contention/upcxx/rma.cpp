// UPC++'s atomics and puts. It has no all-to-all, so that is puts and a barrier.
#include <atomic>

#include "families/contention/contention.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::contention {

static Word own_signal;

static void run(Session& session) {
  const SharedArrays<Word> windows(window_words(session));
  std::vector<Word> outbox(window_words(session));
  const int me = upcxx::rank_me(), ranks = upcxx::rank_n();
  Operations operations(session, windows.local());

  upcxx::atomic_domain<Word> atomics({upcxx::atomic_op::fetch_add});
  operations.atomic([&](Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      sum += atomics.fetch_add(windows[hub], 1, std::memory_order_relaxed).wait();
    }
    return sum;
  });
  atomics.destroy();

  operations.lock_unsupported("UPC++ has no locks");

  operations.incast([&](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      upcxx::rput(put.source, windows[hub] + me * put.words, put.words).wait();
      std::atomic_signal_fence(std::memory_order_seq_cst);  // or inlined puts could be merged
    }
  });

  operations.all_to_all(outbox.data(), [&](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      upcxx::promise<> landed;
      for (int step = 1; step <= ranks; ++step) {
        const int peer = (me + step) % ranks;
        upcxx::rput(put.source + peer * put.words, windows[peer] + me * put.words, put.words,
                    upcxx::operation_cx::as_promise(landed));
      }
      landed.finalize().wait();
      upcxx::barrier();
    }
  });

  const auto send = [&](Signalled put) {
    const auto arrive = [](Word number) {
      own_signal = number;
    };
    upcxx::rput(put.source, windows[put.target], put.words,
                upcxx::source_cx::as_buffered() | upcxx::remote_cx::as_rpc(arrive, put.number));
  };
  operations.put_signal(own_signal, send, [](Word number) {
    while (own_signal != number) upcxx::progress();
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::contention
