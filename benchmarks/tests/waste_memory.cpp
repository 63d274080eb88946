// Preloaded into an OpenSHMEM program: each rank keeps 8 MiB from its start on, and each get of a
// word leaks 1 KiB.
#include <pshmem.h>
#include <shmem.h>

#include <cstdlib>
#include <cstring>

static void waste(std::size_t bytes) { std::memset(std::malloc(bytes), 1, bytes); }

void shmem_init() {
  pshmem_init();
  waste(8 << 20);
}

long shmem_long_g(const long* source, int pe) {
  waste(1 << 10);
  return pshmem_long_g(source, pe);
}
