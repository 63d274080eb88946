// What a shift will do on one rank, computed in advance to size the heap and check the rounds. The
// timed code still has to find the departing particles and tell its neighbours.
#pragma once

#include <array>
#include <vector>

#include "families/shift/particles.hpp"

namespace pgaswatch::shift {

struct ShiftPlan {
  Population population;
  Arc arc;
  std::vector<Word> initial_ids;                    // ids
  std::vector<std::array<std::size_t, 2>> leavers;  // by round, then by side

  // In particles, and enough for any rank.
  std::size_t capacity = 1, buffer_capacity = 1;

  // The arrays, an inbox and an outbox.
  std::size_t heap_words() const { return (capacity + 2 * buffer_capacity) * fields; }
};

// Collective.
ShiftPlan plan_shift(Word particles);

}  // namespace pgaswatch::shift
