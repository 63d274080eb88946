// Each thread puts on its own persona, and counts a round with a promise.
#include <atomic>

#include "families/threads/threads.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::threads {

static void run(Session& session) {
#if PGASWATCH_LACKS_THREAD_SAFE_LIBRARY
  unsupported("this UPC++ was built without the thread mode par");
#endif
  const SharedArrays<Word> words(most_threads(session) * window);

  measure(session, words.local(), [&](Stream stream) {
    const auto destination = words[stream.target] + stream.offset;
    for (Word round = 0; round < stream.rounds; ++round) {
      upcxx::promise<> all;
      for (std::size_t i = 0; i < window; ++i) {
        upcxx::rput(stream.source[i], destination + i, upcxx::operation_cx::as_promise(all));
      }
      all.finalize().wait();
      std::atomic_signal_fence(std::memory_order_seq_cst);  // or inlined rounds could be merged
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::threads
