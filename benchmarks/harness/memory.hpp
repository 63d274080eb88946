// Refuses a problem that cannot fit in memory, before the kernel's OOM killer ends a rank.
#pragma once

#include <unistd.h>

#include <cstdint>
#include <string>

#include "harness/session.hpp"
#include "harness/world.hpp"

namespace pgaswatch {

// Collective. Ends the variant as `unsupported` when the ranks together need more than there is.
inline void require_memory(const Session& session, std::uint64_t own_bytes) {
  const std::uint64_t needed = world::sum(own_bytes);
  const std::uint64_t node = world::max(1.0 * sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE));
  const std::uint64_t nodes = (needed + node - 1) / node;
  if (nodes <= static_cast<std::uint64_t>(session.placement().nodes)) return;
  const std::string reason = "this problem takes " + std::to_string(needed >> 20) +
                             " MiB and a node has " + std::to_string(node >> 20) +
                             "; choose a smaller one, or at least " + std::to_string(nodes) +
                             " nodes";
  unsupported(reason.c_str());
}

}  // namespace pgaswatch
