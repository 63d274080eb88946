// Moves particles round a ring of domains, one step per round, until each is with its owner.
//
// A variant allocates the heap and hands over the loop of rounds. Offsets are into the heap, in
// words, and the same on every rank.
#pragma once

#include <vector>

#include "harness/phases.hpp"
#include "harness/variant.hpp"

namespace pgaswatch::shift {

using Word = std::uint64_t;

constexpr std::size_t fields = 6;  // of a particle

enum Side { left, right };
constexpr Side sides[] = {left, right};
constexpr Side opposite(Side side) { return side == left ? right : left; }

enum class Phase { pack, communicate, unpack, imbalance };

// Words that are ready to send, and where they belong on the neighbour.
struct Message {
  const Word* source;
  std::size_t words;
  std::size_t target;
};

struct ShiftPlan;

// One rank's particles, as an array for each field. Arrivals join the arrays' ends.
class Domain {
 public:
  Domain(const ShiftPlan& plan, std::size_t chunk, Word* heap);

  int neighbour(Side side) const { return neighbours_[side]; }
  std::size_t size() const { return size_; }  // those that have left still count
  std::size_t leaving(Side side) const { return leaving_[side]; }

  // Packing leaves the clock in `communicate`.

  // Begins a round: picks the leavers among the latest arrivals, and returns how many there are.
  std::size_t find_leavers();

  // Whole particles go to the neighbour's inbox, which holds both sides'. `place` counts particles.
  Message pack(Side side, std::size_t place);
  Word* inbox(std::size_t place) const { return heap_ + inbox_ + place * fields; }
  void unpack(std::size_t arrivals);

  // Alternatively, each field goes straight into the neighbour's array, from index `place` on. Each
  // chunk is handed to `put` before the next is packed, and keeps its memory for the whole round.
  void pack_in_chunks(Side side, std::size_t place, FunctionRef<void(const Message&)> put);
  void admit(std::size_t arrivals);

  void enter(Phase phase) const { clock_->enter(static_cast<std::size_t>(phase)); }

  // Messages are counted as they are packed. This is for the rest: counts, places and signals.
  void count_control_messages(std::size_t count) {
    traffic_.messages += count;
    traffic_.bytes += count * sizeof(Word);
  }

  // Not for variants.
  void populate();
  Traffic shift(FunctionRef<void(Domain&)> rounds, PhaseClock& clock);
  Word* field(std::size_t index) const { return heap_ + index * capacity_; }

 private:
  Word* outbox(Side side) const;
  Message counted(const Message& message);
  void close_holes();

  const ShiftPlan& plan_;
  const std::size_t chunk_;
  Word* const heap_;
  const std::size_t capacity_, inbox_, outbox_;
  const int neighbours_[2];

  std::size_t size_ = 0, scanned_ = 0, round_ = 0;
  std::vector<std::uint32_t> holes_, leavers_[2];  // indices, ascending
  std::size_t hole_count_ = 0, leaving_[2] = {};
  PhaseClock* clock_ = nullptr;
  Traffic traffic_;
};

// Collective. How many words each rank must allocate.
std::size_t heap_words(const Session& session);

// `rounds` returns once no rank has a leaver.
void measure(Session& session, Word* heap, FunctionRef<void(Domain&)> rounds);

}  // namespace pgaswatch::shift
