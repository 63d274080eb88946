// The table's size, and how it is cut into the ranks' shares.
#pragma once

#include <cstdint>

#include "harness/json.hpp"
#include "harness/world.hpp"

namespace pgaswatch::gups {

constexpr std::uint64_t updates_per_word = 4;

struct Table {
  int log2_words;
  JsonObject params;

  std::uint64_t words() const { return std::uint64_t{1} << log2_words; }
  std::uint64_t updates() const { return updates_per_word * words(); }

  std::uint64_t first_word(int rank) const {
    return (words() * rank + world::ranks() - 1) / world::ranks();
  }
};

}  // namespace pgaswatch::gups
