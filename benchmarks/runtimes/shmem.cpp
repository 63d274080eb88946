#include "runtimes/shmem.hpp"

#include <cstdlib>
#include <cstring>
#include <new>

#include "harness/world.hpp"

namespace pgaswatch::world {
namespace {

#if defined(OSHMEM_MAJOR_VERSION) && OSHMEM_MAJOR_VERSION < 5
// Open MPI 4 ignores the standard's variable for the heap, and reads only two older ones.
[[gnu::constructor]] void pass_on_heap_size() {
  if (const char* const size = std::getenv("SHMEM_SYMMETRIC_SIZE")) {
    setenv("SMA_SYMMETRIC_SIZE", size, 1);
    unsetenv("SHMEM_SYMMETRIC_HEAP_SIZE");
  }
}
#endif

constexpr std::size_t chunk = 256;

// OpenSHMEM reduces symmetric memory only.
template <class T>
struct Reduction {
  long sync[SHMEM_REDUCE_SYNC_SIZE];
  T source[chunk];
  T result[chunk];
  T work[chunk / 2 + 1 + SHMEM_REDUCE_MIN_WRKDATA_SIZE];
};

Reduction<long>* sums;
Reduction<double>* maxima;

template <class T>
Reduction<T>* new_reduction() {
  auto* reduction = static_cast<Reduction<T>*>(shmem_malloc(sizeof(Reduction<T>)));
  if (!reduction) throw std::bad_alloc();
  for (long& word : reduction->sync) word = SHMEM_SYNC_VALUE;
  return reduction;
}

template <class Value, class T, class Reduce>
void reduce_each(Value* values, std::size_t count, Reduction<T>& space, Reduce to_all) {
  static_assert(sizeof(Value) == sizeof(T));
  for (std::size_t done = 0; done < count; done += chunk) {
    const std::size_t length = count - done < chunk ? count - done : chunk;
    std::memcpy(space.source, values + done, length * sizeof(T));
    shmem_barrier_all();  // until then, another rank may be in the previous reduction
    to_all(space.result, space.source, length, 0, 0, ranks(), space.work, space.sync);
    std::memcpy(values + done, space.result, length * sizeof(T));
  }
}

}  // namespace

void start(int&, char**&) {
  int provided = 0;
  if (has_threads || threads_call) {
    shmem_init_thread(threads_call ? SHMEM_THREAD_MULTIPLE : SHMEM_THREAD_FUNNELED, &provided);
  } else {
    shmem_init();
  }
  sums = new_reduction<long>();
  maxima = new_reduction<double>();
}

void stop() {
  shmem_free(maxima);
  shmem_free(sums);
  shmem_finalize();
}

int rank() { return shmem_my_pe(); }
int ranks() { return shmem_n_pes(); }
void barrier() { shmem_barrier_all(); }

// OpenSHMEM 1.5 deprecates these reductions, and 1.4 has no others.
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

void sum_each(std::uint64_t* values, std::size_t count) {
  reduce_each(values, count, *sums, shmem_long_sum_to_all);
}

void max_each(double* values, std::size_t count) {
  reduce_each(values, count, *maxima, shmem_double_max_to_all);
}

}  // namespace pgaswatch::world
