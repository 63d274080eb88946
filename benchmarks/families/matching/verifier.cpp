#include "families/matching/verifier.hpp"

#include "families/matching/gather.hpp"

namespace pgaswatch::matching {

Verdict Verifier::check(const Matcher& matcher) {
  std::vector<Arc> matched;
  std::uint64_t fingerprint = 0;
  for (Node node = 0; node < graph_.own_nodes(); ++node) {
    if (const Arc* arc = matcher.matched_arc(node)) {
      matched.push_back(*arc);
      fingerprint += scramble(std::uint64_t{arc->from} << 32 | arc->to);
    }
  }
  fingerprint = world::sum(fingerprint);

  Verdict verdict;
  verdict.check = {{"vertices", graph_.vertices},
                   {"edges", world::sum(graph_.arcs.size()) / 2},
                   {"matched_edges", world::sum(matched.size()) / 2},
                   {"fingerprint", std::to_string(fingerprint)}};
  if (fingerprint == verified_) return verdict;
  if (const std::uint64_t faults = world::sum(count_faults(matcher, matched))) {
    verdict.error = "this is not the greedy matching, at " + std::to_string(faults) + " edge ends";
  } else {
    verified_ = fingerprint;
  }
  return verdict;
}

// A matching is the greedy one exactly when every edge is matched at both ends, or loses to the
// matched edge at one. So each arc that a vertex passed over must lose at its far end.
std::uint64_t Verifier::count_faults(const Matcher& matcher,
                                     const std::vector<Arc>& matched) const {
  struct Claim {
    Arc arc;
    bool is_matched;
  };
  std::vector<Claim> claims;
  for (Node node = 0; node < graph_.own_nodes(); ++node) {
    const Arc* chosen = matcher.matched_arc(node);
    for (std::size_t index = graph_.starts[node]; index < graph_.starts[node + 1]; ++index) {
      const Arc& arc = graph_.arcs[index];
      if (!chosen || !chosen->beats(arc)) claims.push_back({arc, &arc == chosen});
    }
  }
  std::sort(claims.begin(), claims.end(),
            [](const Claim& a, const Claim& b) { return a.arc.to < b.arc.to; });

  std::uint64_t upheld = 0;
  auto claim = claims.begin();
  visit_on_all_ranks(matched, [&](const std::vector<Arc>& shown) {
    for (const Arc& far : shown) {
      for (; claim != claims.end() && claim->arc.to <= far.from; ++claim) {
        if (claim->arc.to != far.from) continue;
        upheld += claim->is_matched ? far.to == claim->arc.from : far.beats(claim->arc);
      }
    }
  });
  return claims.size() - upheld;
}

}  // namespace pgaswatch::matching
