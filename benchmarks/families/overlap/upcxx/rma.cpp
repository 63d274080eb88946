// UPC++'s rput and rget, whose futures are waited for after the computation.
#include "families/overlap/overlap.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::overlap {

static void run(Session& session) {
  const SharedArrays<Word> windows(window_words(session));
  upcxx::atomic_domain<Word> atomics({upcxx::atomic_op::fetch_add});

  const auto put = [&](const Transfer& transfer) {
    const upcxx::future<> done =
        upcxx::rput(transfer.local, windows[transfer.target], transfer.words);
    transfer.meanwhile();
    done.wait();
  };
  const auto get = [&](const Transfer& transfer) {
    const upcxx::future<> done =
        upcxx::rget(windows[transfer.target], transfer.local, transfer.words);
    transfer.meanwhile();
    done.wait();
  };
  const auto fetch_add = [&](int target) -> Word {
    return atomics.fetch_add(windows[target], 1, std::memory_order_relaxed).wait();
  };
  const auto raise = [&](int target, std::size_t word) {
    upcxx::rput(Word{1}, windows[target] + word).wait();
  };
  const auto progress = [] {
    upcxx::progress();
  };
  measure(session, windows.local(), {put, get, fetch_add, raise, progress});
  atomics.destroy();
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overlap
