#include "families/matching/graph.hpp"

#include <stdexcept>
#include <tuple>

#include "families/matching/gather.hpp"

namespace pgaswatch::matching {
namespace {

// Of an edge that is given twice, the heavier counts.
void sort_without_repeats(std::vector<Arc>& arcs) {
  std::sort(arcs.begin(), arcs.end(), [](const Arc& a, const Arc& b) {
    return std::tie(a.from, a.to, b.weight) < std::tie(b.from, b.to, a.weight);
  });
  const auto is_same = [](const Arc& a, const Arc& b) {
    return a.from == b.from && a.to == b.to;
  };
  arcs.erase(std::unique(arcs.begin(), arcs.end(), is_same), arcs.end());
}

}  // namespace

Graph::Graph(Edges edges) : vertices(edges.vertices), arcs(std::move(edges.arcs)) {
  sort_without_repeats(arcs);
  for (std::size_t arc = 0; arc < arcs.size(); ++arc) {
    if (arc == 0 || arcs[arc].from != arcs[arc - 1].from) starts.push_back(arc);
  }
  starts.push_back(arcs.size());
  if (world::max(arcs.size()) >= 0x1p31) {
    throw std::runtime_error("a rank can hold 2^31 edges; use more ranks");
  }
  for (Node node = 0; node < own_nodes(); ++node) {
    std::sort(arcs.begin() + starts[node], arcs.begin() + starts[node + 1],
              [](const Arc& a, const Arc& b) { return a.beats(b); });
  }
  number_nodes(edges);
  find_regions();
}

void Graph::number_nodes(const Edges& edges) {
  std::vector<Vertex> own(own_nodes());
  for (Node node = 0; node < own_nodes(); ++node) own[node] = arcs[starts[node]].from;
  const bool is_dense = own.size() == edges.last - edges.first;
  const auto node_of = [&](Vertex vertex) -> Node {
    if (is_dense) return vertex - edges.first;
    return std::lower_bound(own.begin(), own.end(), vertex) - own.begin();
  };

  std::vector<std::tuple<int, std::uint64_t, std::size_t>> crossing;
  targets.resize(arcs.size());
  for (std::size_t index = 0; index < arcs.size(); ++index) {
    const Arc& arc = arcs[index];
    if (edges.owns(arc.to)) {
      targets[index] = node_of(arc.to);
    } else {
      crossing.emplace_back(arc.to / edges.block, edge_key(arc.from, arc.to), index);
    }
  }
  std::sort(crossing.begin(), crossing.end());
  for (const auto& [rank, key, index] : crossing) {
    targets[index] = own_nodes() + ghosts.size();
    if (links.empty() || links.back().rank != rank) {
      links.push_back({rank, ghosts.size() + Link::counters * links.size(), 0, 0});
      first_ghosts.push_back(targets[index]);
    }
    const std::uint32_t link = links.size() - 1;
    ghosts.push_back({node_of(arcs[index].from), link, links.back().edges++});
  }
  inbox_notes = world::max(ghosts.size() + Link::counters * links.size()) + 1;
}

// Only the links that exist are gathered. Unlike pairs of ranks, they never outnumber the edges.
void Graph::find_regions() {
  struct Region {
    int owner, writer;
    std::uint64_t start;
  };
  const int rank = world::rank();
  std::vector<Region> own;
  for (const Link& link : links) own.push_back({rank, link.rank, link.here});
  auto link = links.begin();
  visit_on_all_ranks(own, [&](const std::vector<Region>& shown) {
    for (const Region& region : shown) {
      if (region.writer != rank) continue;
      while (link != links.end() && link->rank < region.owner) ++link;
      if (link != links.end() && link->rank == region.owner) link->there = region.start;
    }
  });
}

}  // namespace pgaswatch::matching
