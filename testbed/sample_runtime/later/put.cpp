#include <pshmem.h>
#include <shmem.h>

#include <cstring>

unsigned long sampleshmem_overwritten_puts = 0;

// Meant for debug builds. The mistake is that no build defines NDEBUG.
static void read_back(const void* target, const void* source, size_t bytes, int pe) {
#ifndef NDEBUG
  char piece[256];
  pshmem_quiet();
  for (size_t done = 0; done < bytes; done += sizeof piece) {
    const size_t size = bytes - done < sizeof piece ? bytes - done : sizeof piece;
    pshmem_getmem(piece, static_cast<const char*>(target) + done, size, pe);
    if (std::memcmp(piece, static_cast<const char*>(source) + done, size) != 0) {
      ++sampleshmem_overwritten_puts;
    }
  }
#endif
}

void shmem_putmem(void* target, const void* source, size_t bytes, int pe) {
  pshmem_putmem(target, source, bytes, pe);
  read_back(target, source, bytes, pe);
}

void shmem_putmem_nbi(void* target, const void* source, size_t bytes, int pe) {
  pshmem_putmem_nbi(target, source, bytes, pe);
  read_back(target, source, bytes, pe);
}

void shmem_long_p(long* target, long value, int pe) {
  pshmem_long_p(target, value, pe);
  read_back(target, &value, sizeof value, pe);
}
