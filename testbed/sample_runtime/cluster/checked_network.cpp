#include <pshmem.h>
#include <shmem.h>

#include <cstring>

unsigned long sampleshmem_bytes_sent = 0;
unsigned long sampleshmem_damaged_puts = 0;

// The check is meant for debug builds. The mistake is that no build defines NDEBUG.
void after_off_node_put(const void* target, const void* source, size_t bytes, int pe) {
  sampleshmem_bytes_sent += bytes;
#ifndef NDEBUG
  char piece[256];
  pshmem_quiet();
  for (size_t done = 0; done < bytes; done += sizeof piece) {
    const size_t size = bytes - done < sizeof piece ? bytes - done : sizeof piece;
    pshmem_getmem(piece, static_cast<const char*>(target) + done, size, pe);
    if (std::memcmp(piece, static_cast<const char*>(source) + done, size) != 0) {
      ++sampleshmem_damaged_puts;
    }
  }
#endif
}
