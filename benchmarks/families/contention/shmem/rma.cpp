// OpenSHMEM's atomics, locks, puts, all-to-all and put with signal.
#include <algorithm>

#include "families/contention/contention.hpp"
#include "runtimes/shmem.hpp"

// OpenSHMEM 1.5 deprecates active sets, and 1.4 has no teams.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace pgaswatch::contention {
namespace {

struct Controls {
  alignas(64) long lock;
  alignas(64) Word signal;
  alignas(64) long sync[SHMEM_ALLTOALL_SYNC_SIZE];
};

void run(Session& session) {
  const std::size_t words = window_words(session);
  const SymmetricArray<Word> boxes(2 * words);
  const SymmetricArray<Controls> block(1);
  Controls& controls = *block.data() = {};
  std::fill_n(controls.sync, SHMEM_ALLTOALL_SYNC_SIZE, SHMEM_SYNC_VALUE);
  Word* const window = boxes.data();
  long* const counter = reinterpret_cast<long*>(window);
  const int me = shmem_my_pe();
  Operations operations(session, window);

  operations.atomic([=](Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) sum += shmem_long_atomic_fetch_add(counter, 1, hub);
    return sum;
  });

  operations.lock([&](Word times) {
    Word sum = 0;
    for (Word i = 0; i < times; ++i) {
      shmem_set_lock(&controls.lock);
      const long count = shmem_long_g(counter, hub);
      shmem_long_p(counter, count + 1, hub);
      shmem_clear_lock(&controls.lock);  // completes the put
      sum += count;
    }
    return sum;
  });

  operations.incast([=](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      shmem_putmem(window + me * put.words, put.source, put.words * sizeof(Word), hub);
      shmem_quiet();
    }
  });

  // Every destination must be ready before any rank writes to it again, hence the barrier.
  operations.all_to_all(window + words, [&](Blocks put) {
    for (Word i = 0; i < put.times; ++i) {
      shmem_alltoall64(window, put.source, put.words, 0, 0, shmem_n_pes(), controls.sync);
      shmem_barrier_all();
    }
  });

#if SHMEM_MAJOR_VERSION > 1 || SHMEM_MINOR_VERSION >= 5
  const auto send = [&](Signalled put) {
    shmem_putmem_signal(window, put.source, put.words * sizeof(Word), &controls.signal, put.number,
                        SHMEM_SIGNAL_SET, put.target);
  };
  operations.put_signal(controls.signal, send, [&](Word number) {
    shmem_signal_wait_until(&controls.signal, SHMEM_CMP_EQ, number);
  });
#else
  operations.put_signal_unsupported("put with signal needs OpenSHMEM 1.5");
#endif
}

}  // namespace

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::contention
