// The memory that this process holds.
#pragma once

#include <cstdint>

namespace pgaswatch::footprint {

// The resident and swapped bytes of all writable mappings, but for the one that holds `left_out`.
// A page that several processes share is split among them. Zero if Linux does not say.
std::uint64_t resident_bytes(const void* left_out = nullptr);

}  // namespace pgaswatch::footprint
