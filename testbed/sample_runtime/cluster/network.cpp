#include <cstddef>

unsigned long sampleshmem_bytes_sent = 0;

void after_off_node_put(const void*, const void*, size_t bytes, int) {
  sampleshmem_bytes_sent += bytes;
}
