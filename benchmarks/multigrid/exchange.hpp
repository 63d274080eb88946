// What a variant of either solver sees: planned messages to deliver, and sums to form.
#pragma once

#include <map>
#include <vector>

#include "harness/phases.hpp"
#include "harness/variant.hpp"
#include "multigrid/domain.hpp"

namespace pgaswatch::multigrid {

// A block of cells that goes from one rank to another. Every rank's heap has the same layout.
struct Message {
  int peer;
  int slot;  // the same at both ends, and shared with no other message to that receiver
  View from, to;
  long outbox, inbox;  // offsets of room for a packed copy, at the sender and at the receiver

  Point size() const { return from.domain.size(); }
  long words() const { return volume(size()); }
};

// What a variant allocates on each rank.
struct Footprint {
  std::size_t words = 0;  // doubles, for the heap
  std::size_t slots = 0;
};

enum class Phase { compute, put, sync, bottom };

// Between heaps, with a loop of its own for blocks that are one cell thick in i.
void copy_cells(const double* source, const View& from, double* target, const View& to);

// Counts messages by their size.
class Tally {
 public:
  // Consecutive messages usually have the same size, so the lookup is rare.
  void add(std::uint64_t bytes) {
    if (bytes != latest_bytes_) select(bytes);
    ++*latest_count_;
  }

  const std::map<std::uint64_t, std::uint64_t>& counts() const { return counts_; }

 private:
  void select(std::uint64_t bytes);

  std::map<std::uint64_t, std::uint64_t> counts_;
  std::uint64_t latest_bytes_ = -1;
  std::uint64_t* latest_count_ = nullptr;
};

// One execution of a plan. All ranks take part in each, though some may have no message. It begins
// in Phase::put, and is over when every receive is in place and every send's source may be reused.
struct Exchange {
  const std::vector<Message>& sends;
  const std::vector<Message>& receives;
  long number;  // the same on all ranks; rises from 1 for as long as the variant runs
  double* heap;
  PhaseClock* clock;  // null in the bottom solve, which is one phase
  Tally& tally;

  void enter(Phase phase) const {
    if (clock) clock->enter(static_cast<std::size_t>(phase));
  }

  // Call it with each operation that is handed to the runtime.
  void count(long words) const { tally.add(words * sizeof(double)); }

  // Returns the outbox.
  const double* pack(const Message& send) const;
  void unpack(const Message& receive) const;
};

using Deliver = FunctionRef<void(const Exchange&)>;

// Adds up to `max_summands` values over all ranks, in place.
using Sum = FunctionRef<void(double* values, int count)>;
constexpr int max_summands = 2;

}  // namespace pgaswatch::multigrid
