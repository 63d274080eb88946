#include <pshmem.h>
#include <shmem.h>

#include <cstdio>
#include <cstdlib>

void shmem_init() {
  pshmem_init();
  if (std::getenv("SAMPLESHMEM_VERBOSE")) {
    std::fprintf(stderr, "sampleshmem: PE %d of %d\n", pshmem_my_pe(), pshmem_n_pes());
  }
}
