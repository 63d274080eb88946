// A rank's share of a graph, ready to be matched. Vertices without an edge are left out.
#pragma once

#include "families/matching/edges.hpp"
#include "families/matching/matching.hpp"

namespace pgaswatch::matching {

// Numbers this rank's own vertices first, and then a ghost for each edge to another rank.
using Node = std::uint32_t;

struct Ghost {
  Node neighbour;
  std::uint32_t link;
  Note number;  // among its link's edges, which both ranks count alike
};

struct Graph {
  // Collective.
  explicit Graph(Edges edges);

  Node own_nodes() const { return starts.size() - 1; }

  std::uint64_t vertices;
  std::vector<Arc> arcs;            // each vertex's together, the best first
  std::vector<Node> targets;        // of each arc
  std::vector<std::size_t> starts;  // of each own node's arcs, and their end
  std::vector<Ghost> ghosts;        // each link's together
  std::vector<Link> links;
  std::vector<Node> first_ghosts;  // of each link
  std::size_t inbox_notes = 0;

 private:
  void number_nodes(const Edges& edges);
  void find_regions();
};

}  // namespace pgaswatch::matching
