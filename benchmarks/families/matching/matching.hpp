// Half-approximate maximum-weight matching. A variant delivers each round's notes.
#pragma once

#include <cstddef>
#include <cstdint>

#include "harness/phases.hpp"
#include "harness/variant.hpp"

namespace pgaswatch::matching {

enum class Phase : std::size_t { compute, send, sync };

inline void enter(PhaseClock& clock, Phase phase) { clock.enter(static_cast<std::size_t>(phase)); }

// A request or a refusal along one edge between two ranks. No edge carries two in one direction.
using Note = std::uint32_t;

// Another rank, and the region of each inbox that is kept for the notes between the two. A region
// starts with two counters of the notes in it, which even and odd rounds use in turn.
struct Link {
  static constexpr std::size_t counters = 2;

  int rank;
  std::size_t here, there;  // where the region starts; the outbox is laid out like the inbox
  Note edges;
  Note delivered = 0, written = 0, read = 0;

  std::size_t note_here(Note number) const { return here + counters + number; }
  std::size_t note_there(Note number) const { return there + counters + number; }
};

struct Round {
  const Link* begin() const { return links; }
  const Link* end() const { return links + link_count; }

  const Link* links;
  std::size_t link_count;
  const Note* outbox;
  std::size_t parity;
  long notes;  // that this rank has for others
  PhaseClock& clock;
};

// Delivers each link's notes from `delivered` to `written`, and `written` to the counter of the
// round's parity. Returns the sum of all ranks' `notes`, once all of this rank's notes have
// arrived.
using Exchange = FunctionRef<long(const Round&)>;

enum class Grain { note, link };

struct Problem;

void for_each_graph(Session& session, FunctionRef<void(Problem&)> solve);

// The same on every rank.
std::size_t inbox_notes(const Problem& problem);

// `grain` says what one message holds.
void measure(Problem& problem, Note* inbox, Grain grain, Exchange exchange);

}  // namespace pgaswatch::matching
