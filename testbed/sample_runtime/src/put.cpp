#include <pshmem.h>
#include <shmem.h>

void shmem_putmem(void* target, const void* source, size_t bytes, int pe) {
  pshmem_putmem(target, source, bytes, pe);
}

void shmem_putmem_nbi(void* target, const void* source, size_t bytes, int pe) {
  pshmem_putmem_nbi(target, source, bytes, pe);
}

void shmem_long_p(long* target, long value, int pe) { pshmem_long_p(target, value, pe); }
