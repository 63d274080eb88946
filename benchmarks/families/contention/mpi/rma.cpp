// MPI's passive-target atomics, exclusive locks and puts, and MPI_Alltoall.
#include <vector>

#include "families/contention/contention.hpp"
#include "harness/world.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::contention {

static Word count_under_lock(MPI_Win window, Word times) {
  Word sum = 0, count = 0;
  for (Word i = 0; i < times; ++i) {
    MPI_Win_lock(MPI_LOCK_EXCLUSIVE, hub, 0, window);
    MPI_Get(&count, 1, MPI_UINT64_T, hub, 0, 1, MPI_UINT64_T, window);
    MPI_Win_flush_local(hub, window);
    sum += count++;
    MPI_Put(&count, 1, MPI_UINT64_T, hub, 0, 1, MPI_UINT64_T, window);
    MPI_Win_unlock(hub, window);
  }
  return sum;
}

// On a window of its own, since no rank may hold another lock on it meanwhile.
static void measure_lock(Session& session) {
  Word* counter = nullptr;
  MPI_Win window;
  MPI_Win_allocate(64, sizeof(Word), MPI_INFO_NULL, MPI_COMM_WORLD, &counter, &window);
  const auto sync = [=] {
    MPI_Win_lock(MPI_LOCK_SHARED, world::rank(), 0, window);
    MPI_Win_sync(window);
    MPI_Win_unlock(world::rank(), window);
  };
  const FunctionRef<void()> synchronise = sync;
  Operations(session, counter, &synchronise).lock([=](Word times) {
    return count_under_lock(window, times);
  });
  MPI_Win_free(&window);
}

static void run(Session& session) {
  const PassiveWindow<Word> memory(window_words(session));
  std::vector<Word> outbox(window_words(session));
  const MPI_Win window = memory.handle();
  const int me = world::rank();
  const auto sync = [=] {
    MPI_Win_sync(window);
  };
  const FunctionRef<void()> synchronise = sync;
  Operations operations(session, memory.data(), &synchronise);

  operations.atomic([=](Word times) {
    const Word one = 1;
    Word sum = 0, fetched = 0;
    for (Word i = 0; i < times; ++i) {
      MPI_Fetch_and_op(&one, &fetched, MPI_UINT64_T, hub, 0, MPI_SUM, window);
      MPI_Win_flush(hub, window);
      sum += fetched;
    }
    return sum;
  });

  measure_lock(session);

  operations.incast([=](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      MPI_Put(put.source, put.words, MPI_UINT64_T, hub, me * put.words, put.words, MPI_UINT64_T,
              window);
      MPI_Win_flush(hub, window);
    }
  });

  operations.all_to_all(outbox.data(), [&](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      MPI_Alltoall(put.source, put.words, MPI_UINT64_T, memory.data(), put.words, MPI_UINT64_T,
                   MPI_COMM_WORLD);
    }
  });

  operations.put_signal_unsupported("MPI has no put with signal");
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::contention
