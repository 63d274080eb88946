// Verifies that a matching is the serial greedy one, without gathering the graph anywhere.
#pragma once

#include <optional>

#include "families/matching/matcher.hpp"
#include "harness/measurement.hpp"

namespace pgaswatch::matching {

class Verifier {
 public:
  explicit Verifier(const Graph& graph) : graph_(graph) {}

  // Collective.
  Verdict check(const Matcher& matcher);

 private:
  std::uint64_t count_faults(const Matcher& matcher, const std::vector<Arc>& matched) const;

  const Graph& graph_;
  std::optional<std::uint64_t> verified_;  // the fingerprint of a matching that has passed
};

}  // namespace pgaswatch::matching
