// Preloaded into an OpenSHMEM program, to watch rank 0's non-blocking puts.
//   SPOIL_PUT=N  flips one bit of the Nth: the lowest of its first word, or bit SPOIL_BIT
//   Each size and its count go to standard error at the end.
#include <pshmem.h>
#include <shmem.h>

#include <cstdio>
#include <cstdlib>
#include <map>
#include <vector>

namespace {

std::map<std::size_t, long> counts;

long setting(const char* name) {
  const char* const text = std::getenv(name);
  return text ? std::atol(text) : 0;
}

}  // namespace

void shmem_putmem_nbi(void* target, const void* source, std::size_t bytes, int pe) {
  static const long corrupted_put = setting("SPOIL_PUT"), bit = setting("SPOIL_BIT");
  static long puts;
  ++counts[bytes];
  if (++puts != corrupted_put || pshmem_my_pe() != 0)
    return pshmem_putmem_nbi(target, source, bytes, pe);
  const char* const first = static_cast<const char*>(source);
  std::vector<char> copy(first, first + bytes);
  copy[bit / 8] ^= 1 << bit % 8;
  pshmem_putmem(target, copy.data(), bytes, pe);
}

void shmem_finalize() {
  if (pshmem_my_pe() == 0) {
    for (const auto& [bytes, count] : counts) std::fprintf(stderr, "puts %zu %ld\n", bytes, count);
  }
  pshmem_finalize();
}
