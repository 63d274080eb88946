#include "families/matching/matcher.hpp"

namespace pgaswatch::matching {

Matcher::Matcher(const Graph& graph, const Note* inbox)
    : graph_(graph), own_nodes_(graph.own_nodes()), inbox_(inbox), outbox_(graph.inbox_notes) {}

void Matcher::reset() {
  links_ = graph_.links;
  cursors_ = graph_.starts;
  asks_for_.assign(own_nodes_ + graph_.ghosts.size(), no_vertex);
  is_taken_.assign(asks_for_.size(), false);
}

Traffic Matcher::run(PhaseClock& clock, Grain grain, Exchange exchange) {
  for (Node node = 0; node < own_nodes_; ++node) {
    ask_next(node);
    refuse_others();
  }
  Traffic traffic;
  for (std::size_t parity = 0;; parity ^= 1) {
    long notes = 0;
    for (const Link& link : links_) notes += link.written - link.delivered;
    traffic.messages += links_.size() + (grain == Grain::note ? notes : 0);
    traffic.bytes += sizeof(Note) * (notes + (grain == Grain::note ? links_.size() : 0));

    enter(clock, Phase::send);
    if (!exchange({links_.data(), links_.size(), outbox_.data(), parity, notes, clock})) {
      return traffic;
    }
    enter(clock, Phase::compute);
    for (Link& link : links_) link.delivered = link.written;
    read_notes(parity);
  }
}

void Matcher::ask_next(Node node) {
  const std::size_t end = graph_.starts[node + 1];
  std::size_t cursor = cursors_[node];
  while (cursor < end && is_taken_[graph_.targets[cursor]]) ++cursor;
  cursors_[node] = cursor;
  asks_for_[node] = cursor < end ? graph_.targets[cursor] : no_vertex;
  if (cursor == end) return;
  const Node best = asks_for_[node];
  if (is_ghost(best)) write(best, request);
  if (asks_for_[best] == node) match(node, best);
}

void Matcher::match(Node node, Node mate) {
  is_taken_[node] = is_taken_[mate] = true;
  newly_matched_.push_back(node);
  if (!is_ghost(mate)) newly_matched_.push_back(mate);
}

// Neighbours before the cursor are taken, and need not be told.
void Matcher::refuse_others() {
  while (!newly_matched_.empty()) {
    const Node node = newly_matched_.back();
    newly_matched_.pop_back();
    for (std::size_t arc = cursors_[node] + 1; arc < graph_.starts[node + 1]; ++arc) {
      const Node other = graph_.targets[arc];
      if (is_ghost(other)) {
        if (!is_taken_[other]) write(other, refusal);
      } else if (asks_for_[other] == node) {
        ask_next(other);
      }
    }
  }
}

void Matcher::write(Node node, Kind kind) {
  const Ghost& ghost = graph_.ghosts[node - own_nodes_];
  Link& link = links_[ghost.link];
  outbox_[link.note_here(link.written++)] = ghost.number << 1 | kind;
}

// The bounds checks turn corrupt data from the runtime into a wrong answer instead of a crash.
void Matcher::read_notes(std::size_t parity) {
  for (std::size_t index = 0; index < links_.size(); ++index) {
    Link& link = links_[index];
    for (const Note counter = std::min(inbox_[link.here + parity], link.edges);
         link.read < counter;) {
      const Note note = inbox_[link.note_here(link.read++)];
      const Node ghost = graph_.first_ghosts[index] + std::min(note >> 1, link.edges - 1);
      const Node node = graph_.ghosts[ghost - own_nodes_].neighbour;
      const bool is_awaited = !is_taken_[node] && asks_for_[node] == ghost;
      if ((note & 1) == request) {
        asks_for_[ghost] = node;
        if (is_awaited) match(node, ghost);
      } else {
        is_taken_[ghost] = true;
        if (is_awaited) ask_next(node);
      }
      refuse_others();
    }
  }
}

}  // namespace pgaswatch::matching
