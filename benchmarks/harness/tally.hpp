// Verification by comparing words with what they should be.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

#include "harness/measurement.hpp"
#include "harness/world.hpp"

namespace pgaswatch {

// Never zero, and different in every word, so a lost or misplaced message shows too.
constexpr std::uint64_t pattern(std::size_t index) { return (index + 1) * 0x9e3779b97f4a7c15; }

inline void write_pattern(std::uint64_t* words, std::size_t count) {
  for (std::size_t i = 0; i < count; ++i) words[i] = pattern(i);
}

struct Tally {
  std::uint64_t checked = 0;
  std::uint64_t wrong = 0;

  void expect(std::uint64_t found, std::uint64_t expected) {
    ++checked;
    wrong += found != expected;
  }

  void expect_pattern(const std::uint64_t* words, std::size_t count) {
    for (std::size_t i = 0; i < count; ++i) expect(words[i], pattern(i));
  }

  // Collective. `fault` ends the sentence "3 of 8 ...".
  Verdict verdict_of_all_ranks(const char* fault = "words differ from what was sent") const {
    std::uint64_t totals[] = {checked, wrong};
    world::sum_each(totals, 2);
    Verdict verdict{"", {{"checked_words", totals[0]}, {"wrong_words", totals[1]}}};
    if (totals[1] > 0) {
      verdict.error = std::to_string(totals[1]) + " of " + std::to_string(totals[0]) + " " + fault;
    }
    return verdict;
  }
};

}  // namespace pgaswatch
