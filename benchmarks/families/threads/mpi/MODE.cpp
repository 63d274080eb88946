// All threads put through one window, and each flushes it after a round.
#include "families/threads/threads.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::threads {

static void run(Session& session) {
  int level = 0;
  MPI_Query_thread(&level);
  if (PGASWATCH_THREAD_SAFE && level != MPI_THREAD_MULTIPLE) {
    unsupported("this MPI does not provide MPI_THREAD_MULTIPLE");
  }
  const PassiveWindow<Word> memory(most_threads(session) * window);
  const MPI_Win handle = memory.handle();

  const auto loop = [=](Stream stream) {
    for (Word round = 0; round < stream.rounds; ++round) {
      for (std::size_t i = 0; i < window; ++i) {
        MPI_Put(stream.source + i, 1, MPI_UINT64_T, stream.target, stream.offset + i, 1,
                MPI_UINT64_T, handle);
      }
      MPI_Win_flush(stream.target, handle);
    }
  };
  measure(session, memory.data(), loop, [=] { MPI_Win_sync(handle); });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::threads
