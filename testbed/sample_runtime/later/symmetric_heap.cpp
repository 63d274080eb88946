#include <pshmem.h>
#include <shmem.h>

#include <cstdio>

void* shmem_malloc(size_t bytes) {
  void* block = pshmem_malloc(bytes);
  if (bytes && !block) std::fprintf(stderr, "sampleshmem: no room for %zu bytes\n", bytes);
  return block;
}
