#include <pshmem.h>
#include <shmem.h>

void shmem_getmem(void* target, const void* source, size_t bytes, int pe) {
  pshmem_getmem(target, source, bytes, pe);
}

long shmem_long_g(const long* source, int pe) { return pshmem_long_g(source, pe); }
