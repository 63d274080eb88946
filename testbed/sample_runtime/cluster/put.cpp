#include <pshmem.h>
#include <shmem.h>

#include <vector>

// In a file of its own, so that a change there leaves the code of on-node puts as it is.
void after_off_node_put(const void* target, const void* source, size_t bytes, int pe);

static bool is_off_node(const void* target, int pe) {
  enum Place : char { unknown, on_node, off_node };
  static std::vector<Place> places(pshmem_n_pes(), unknown);
  if (places[pe] == unknown) places[pe] = pshmem_ptr(target, pe) ? on_node : off_node;
  return places[pe] == off_node;
}

void shmem_putmem(void* target, const void* source, size_t bytes, int pe) {
  pshmem_putmem(target, source, bytes, pe);
  if (is_off_node(target, pe)) after_off_node_put(target, source, bytes, pe);
}

void shmem_putmem_nbi(void* target, const void* source, size_t bytes, int pe) {
  pshmem_putmem_nbi(target, source, bytes, pe);
  if (is_off_node(target, pe)) after_off_node_put(target, source, bytes, pe);
}

void shmem_long_p(long* target, long value, int pe) {
  pshmem_long_p(target, value, pe);
  if (is_off_node(target, pe)) after_off_node_put(target, &value, sizeof value, pe);
}
