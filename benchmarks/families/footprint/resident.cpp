#include "families/footprint/resident.hpp"

#include <sys/prctl.h>

#include <cinttypes>
#include <cstdio>

namespace pgaswatch::footprint {

// With transparent huge pages, memory would move in steps of megabytes, at the kernel's whim.
[[gnu::constructor]] static void keep_pages_small() { prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0); }

std::uint64_t resident_bytes(const void* left_out) {
  std::FILE* const file = std::fopen("/proc/self/smaps", "r");
  if (!file) return 0;
  const auto address = reinterpret_cast<std::uintptr_t>(left_out);
  std::uint64_t total = 0;
  bool counts = false;
  for (char line[8192]; std::fgets(line, sizeof line, file);) {
    std::uintptr_t begin, end;
    std::uint64_t kibibytes;
    char access[5];
    if (std::sscanf(line, "%" SCNxPTR "-%" SCNxPTR " %4s", &begin, &end, access) == 3) {
      counts = access[1] == 'w' && (address < begin || address >= end);
    } else if (counts && (std::sscanf(line, "Pss: %" SCNu64, &kibibytes) == 1 ||
                          std::sscanf(line, "SwapPss: %" SCNu64, &kibibytes) == 1)) {
      total += kibibytes << 10;
    }
  }
  std::fclose(file);
  return total;
}

}  // namespace pgaswatch::footprint
