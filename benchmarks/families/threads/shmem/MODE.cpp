// Each thread puts on a context of its own.
#include <vector>

#include "families/threads/threads.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::threads {

static void run(Session& session) {
  int level = 0;
  shmem_query_thread(&level);
  if (PGASWATCH_THREAD_SAFE && level != SHMEM_THREAD_MULTIPLE) {
    unsupported("this OpenSHMEM does not provide SHMEM_THREAD_MULTIPLE");
  }
  const std::size_t threads = most_threads(session);
  const SymmetricArray<Word> words(threads * window);
  std::vector<shmem_ctx_t> contexts;
  for (shmem_ctx_t made; contexts.size() < threads; contexts.push_back(made)) {
    if (shmem_ctx_create(SHMEM_CTX_SERIALIZED, &made) != 0) break;
  }

  if (world::sum(contexts.size() < threads) > 0) {
    report_unsupported(session, "the runtime refused a context for each thread");
  } else {
    measure(session, words.data(), [&](Stream stream) {
      const shmem_ctx_t context = contexts[stream.thread];
      Word* const destination = words.data() + stream.offset;
      for (Word round = 0; round < stream.rounds; ++round) {
        for (std::size_t i = 0; i < window; ++i) {
          shmem_ctx_putmem_nbi(context, destination + i, stream.source + i, sizeof(Word),
                               stream.target);
        }
        shmem_ctx_quiet(context);
      }
    });
  }
  for (const shmem_ctx_t context : contexts) shmem_ctx_destroy(context);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::threads
