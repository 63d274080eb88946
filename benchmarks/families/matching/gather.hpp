// An all-gather of lists that differ in length.
#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <numeric>
#include <vector>

#include "harness/world.hpp"

namespace pgaswatch::matching {

// Visits all ranks' items on every rank, in the order of the ranks, a limited number at a time.
template <class Item, class Visit>
void visit_on_all_ranks(const std::vector<Item>& own, Visit visit) {
  constexpr std::uint64_t at_a_time = 1 << 18;
  static_assert(sizeof(Item) == 2 * sizeof(std::uint64_t));
  std::vector<std::uint64_t> counts(world::ranks());
  counts[world::rank()] = own.size();
  world::sum_each(counts.data(), counts.size());
  const auto before = std::accumulate(counts.begin(), counts.begin() + world::rank(), 0UL);
  const auto total = std::accumulate(counts.begin(), counts.end(), 0UL);

  for (std::uint64_t first = 0; first < total; first += at_a_time) {
    const std::uint64_t last = std::min(first + at_a_time, total);
    std::vector<std::uint64_t> words(2 * (last - first));
    for (auto at = std::max(first, before); at < std::min(last, before + own.size()); ++at) {
      std::memcpy(&words[2 * (at - first)], &own[at - before], sizeof(Item));
    }
    world::sum_each(words.data(), words.size());
    std::vector<Item> shown(last - first);
    std::memcpy(shown.data(), words.data(), shown.size() * sizeof(Item));
    visit(shown);
  }
}

}  // namespace pgaswatch::matching
