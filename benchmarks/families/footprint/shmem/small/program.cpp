// A fixed program, whose build is measured. A change to it makes a step in those series.
#include <shmem.h>

int main() {
  shmem_init();
  const int ranks = shmem_n_pes(), next = (shmem_my_pe() + 1) % ranks;
  long* const words = static_cast<long*>(shmem_calloc(2, sizeof(long)));
  shmem_long_p(words, 1, next);
  shmem_quiet();
  shmem_long_atomic_add(words + 1, shmem_long_g(words, next), 0);
  shmem_barrier_all();
  const bool right = shmem_long_g(words + 1, 0) == ranks;
  shmem_finalize();
  return right ? 0 : 1;
}
