// Each vertex asks for its best neighbour that is still free. Two that ask for each other are
// matched, and refuse all their other neighbours.
#pragma once

#include "families/matching/graph.hpp"

namespace pgaswatch::matching {

class Matcher {
 public:
  Matcher(const Graph& graph, const Note* inbox);

  void reset();
  Traffic run(PhaseClock& clock, Grain grain, Exchange exchange);

  // Null for an unmatched node.
  const Arc* matched_arc(Node node) const {
    return is_taken_[node] ? &graph_.arcs[cursors_[node]] : nullptr;
  }

 private:
  enum Kind : Note { request, refusal };

  bool is_ghost(Node node) const { return node >= own_nodes_; }
  void ask_next(Node node);
  void match(Node node, Node mate);
  void refuse_others();
  void write(Node ghost, Kind kind);
  void read_notes(std::size_t parity);

  const Graph& graph_;
  const Node own_nodes_;
  const Note* inbox_;
  std::vector<Note> outbox_;
  std::vector<Link> links_;
  std::vector<std::size_t> cursors_;  // the arc along which each own node asks
  std::vector<Node> asks_for_;
  std::vector<char> is_taken_;
  std::vector<Node> newly_matched_;
};

}  // namespace pgaswatch::matching
