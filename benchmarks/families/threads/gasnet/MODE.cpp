// Each thread makes implicit puts, which GASNet counts by thread.
#include <atomic>

#include "families/threads/threads.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::threads {

static void run(Session& session) {
#if PGASWATCH_LACKS_THREAD_SAFE_LIBRARY
  unsupported("this GASNet was built without the thread mode par");
#endif
  const SegmentArrays<Word> words(most_threads(session) * window);

  measure(session, words.local(), [&](Stream stream) {
    GASNET_BEGIN_FUNCTION();  // looks the thread up once, and not in every call
    Word* const destination = words[stream.target] + stream.offset;
    for (Word round = 0; round < stream.rounds; ++round) {
      for (std::size_t i = 0; i < window; ++i) {
        gex_RMA_PutNBIVal(gasnet::everyone, stream.target, destination + i, stream.source[i],
                          sizeof(Word), 0);
      }
      gex_NBI_Wait(GEX_EC_PUT, 0);
      std::atomic_signal_fence(std::memory_order_seq_cst);  // or inlined rounds could be merged
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::threads
