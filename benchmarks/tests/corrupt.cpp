// Preloaded into an OpenSHMEM program: corrupts rank 0's first call of each operation, or with
// CORRUPT_EVERY_CALL all calls on all ranks.
#include <pshmem.h>
#include <shmem.h>

#include <cstdlib>
#include <cstring>

namespace {

bool corrupts(bool& done) {
  const bool first = !done && pshmem_my_pe() == 0;
  done = true;
  return first || std::getenv("CORRUPT_EVERY_CALL");
}

const void* corrupted_copy(const void* source, std::size_t bytes) {
  auto* const copy = static_cast<char*>(std::memcpy(std::malloc(bytes), source, bytes));
  copy[bytes - 1] ^= 1;
  return copy;
}

}  // namespace

void shmem_putmem(void* target, const void* source, std::size_t bytes, int pe) {
  static bool done;
  pshmem_putmem(target, corrupts(done) ? corrupted_copy(source, bytes) : source, bytes, pe);
}

void shmem_putmem_nbi(void* target, const void* source, std::size_t bytes, int pe) {
  static bool done;
  pshmem_putmem_nbi(target, corrupts(done) ? corrupted_copy(source, bytes) : source, bytes, pe);
}

void shmem_getmem(void* target, const void* source, std::size_t bytes, int pe) {
  static bool done;
  pshmem_getmem(target, source, bytes, pe);
  *static_cast<char*>(target) ^= corrupts(done);
}

void shmem_getmem_nbi(void* target, const void* source, std::size_t bytes, int pe) {
  shmem_getmem(target, source, bytes, pe);
}

void shmem_ctx_putmem_nbi(shmem_ctx_t context, void* target, const void* source, std::size_t bytes,
                          int pe) {
  pshmem_ctx_putmem_nbi(context, target, corrupted_copy(source, bytes), bytes, pe);
}

void shmem_alltoall64(void* target, const void* source, std::size_t words, int first, int stride,
                      int members, long* sync) {
  pshmem_alltoall64(target, source, words, first, stride, members, sync);
  *static_cast<char*>(target) ^= 1;
}

long shmem_long_g(const long* source, int pe) {
  static bool done;
  return pshmem_long_g(source, pe) ^ corrupts(done);
}

long shmem_long_atomic_fetch_add(long* target, long value, int pe) {
  static bool done;
  return pshmem_long_atomic_fetch_add(target, value + corrupts(done), pe);
}

void shmem_ulong_atomic_xor(unsigned long* target, unsigned long value, int pe) {
  static bool done;
  pshmem_ulong_atomic_xor(target, value ^ corrupts(done), pe);
}

void shmem_long_atomic_add(long* target, long value, int pe) {
  static bool done;
  pshmem_long_atomic_add(target, value + corrupts(done), pe);
}

long shmem_long_atomic_compare_swap(long* target, long expected, long value, int pe) {
  static bool done;
  return pshmem_long_atomic_compare_swap(target, expected + corrupts(done), value, pe);
}

// Also writes into the first gap, which leaves every piece right.
void shmem_iput64(void* target, const void* source, std::ptrdiff_t target_stride,
                  std::ptrdiff_t source_stride, std::size_t count, int pe) {
  static bool done;
  pshmem_iput64(target, source, target_stride, source_stride, count, pe);
  if (corrupts(done)) pshmem_long_p(static_cast<long*>(target) + 1, 1, pe);
}

void shmem_iget64(void* target, const void* source, std::ptrdiff_t target_stride,
                  std::ptrdiff_t source_stride, std::size_t count, int pe) {
  static bool done;
  pshmem_iget64(target, source, target_stride, source_stride, count - corrupts(done), pe);
}

// The racy GUPS variant may lose some words, so here it takes every call.
void shmem_long_p(long* target, long value, int pe) { pshmem_long_p(target, value ^ 2, pe); }
