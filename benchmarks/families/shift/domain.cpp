#include <algorithm>

#include "families/shift/plan.hpp"
#include "harness/world.hpp"

namespace pgaswatch::shift {

Domain::Domain(const ShiftPlan& plan, std::size_t chunk, Word* heap)
    : plan_(plan),
      chunk_(chunk),
      heap_(heap),
      capacity_(plan.capacity),
      inbox_(capacity_ * fields),
      outbox_(inbox_ + plan.buffer_capacity * fields),
      neighbours_{(world::rank() + world::ranks() - 1) % world::ranks(),
                  (world::rank() + 1) % world::ranks()},
      holes_(capacity_),
      leavers_{holes_, holes_} {}

void Domain::populate() {
  // Otherwise data left by the previous sample could hide a lost message.
  std::fill_n(heap_, plan_.heap_words(), ~Word{0});
  size_ = scanned_ = round_ = hole_count_ = 0;
  for (const Word id : plan_.initial_ids) {
    const Particle particle = plan_.population.particle(id);
    for (std::size_t f = 0; f < fields; ++f) field(f)[size_] = particle[f];
    ++size_;
  }
}

Traffic Domain::shift(FunctionRef<void(Domain&)> rounds, PhaseClock& clock) {
  clock_ = &clock;
  traffic_ = {};
  rounds(*this);
  close_holes();
  return traffic_;
}

// Both loops store first and count afterwards, since a branch on a random angle is mispredicted.
std::size_t Domain::find_leavers() {
  enter(Phase::pack);
  const Arc arc = plan_.arc;
  const Word* const angles = field(angle_field);
  std::uint32_t* const found = holes_.data() + hole_count_;
  std::size_t count = 0;
  for (std::size_t i = scanned_; i < size_; ++i) {
    found[count] = i;
    count += !arc.holds(angles[i]);
  }
  std::size_t to_left = 0, to_right = 0;
  for (std::size_t i = 0; i < count; ++i) {
    leavers_[left][to_left] = leavers_[right][to_right] = found[i];
    const bool goes_left = arc.way_to(angles[found[i]]) == left;
    to_left += goes_left;
    to_right += !goes_left;
  }
  // Particles misrouted by a corrupt message could overflow a neighbour's buffer. They stay here,
  // and verification reports them.
  const auto& planned = plan_.leavers;
  if (round_ >= planned.size() || planned[round_] != std::array{to_left, to_right}) {
    count = to_left = to_right = 0;
  }
  leaving_[left] = to_left;
  leaving_[right] = to_right;
  hole_count_ += count;
  scanned_ = size_;
  ++round_;
  return count;
}

Message Domain::pack(Side side, std::size_t place) {
  enter(Phase::pack);
  Word* const records = outbox(side);
  const std::size_t count = leaving_[side], stride = capacity_;
  for (std::size_t i = 0; i < count; ++i) {
    const Word* const particle = heap_ + leavers_[side][i];
    for (std::size_t f = 0; f < fields; ++f) records[i * fields + f] = particle[f * stride];
  }
  return counted({records, count * fields, inbox_ + place * fields});
}

void Domain::unpack(std::size_t arrivals) {
  enter(Phase::unpack);
  arrivals = std::min({arrivals, capacity_ - size_, plan_.buffer_capacity});
  const Word* const records = inbox(0);
  Word* const end = heap_ + size_;
  const std::size_t stride = capacity_;
  for (std::size_t i = 0; i < arrivals; ++i) {
    for (std::size_t f = 0; f < fields; ++f) end[f * stride + i] = records[i * fields + f];
  }
  admit(arrivals);
}

void Domain::pack_in_chunks(Side side, std::size_t place, FunctionRef<void(const Message&)> put) {
  Word* chunk = outbox(side);
  for (std::size_t f = 0; f < fields; ++f) {
    const Word* const values = field(f);
    for (std::size_t first = 0; first < leaving_[side]; first += chunk_) {
      enter(Phase::pack);
      const std::size_t words = std::min(chunk_, leaving_[side] - first);
      const std::uint32_t* const indices = leavers_[side].data() + first;
      for (std::size_t i = 0; i < words; ++i) chunk[i] = values[indices[i]];
      put(counted({chunk, words, f * capacity_ + place + first}));
      chunk += words;
    }
  }
}

// The count came in a message, and a bad one must end as `wrong`, not as a crash.
void Domain::admit(std::size_t arrivals) { size_ += std::min(arrivals, capacity_ - size_); }

Word* Domain::outbox(Side side) const {
  return heap_ + outbox_ + (side == left ? 0 : leaving_[left] * fields);
}

Message Domain::counted(const Message& message) {
  traffic_.messages += 1;
  traffic_.bytes += message.words * sizeof(Word);
  enter(Phase::communicate);
  return message;
}

// Once, at the end: until then a neighbour may be writing just past the last particle.
void Domain::close_holes() {
  enter(Phase::pack);
  const std::size_t kept = size_ - hole_count_;
  const std::uint32_t* const holes = holes_.data();
  const std::uint32_t* const end = holes + hole_count_;
  const std::uint32_t* next_hole = std::lower_bound(holes, end, kept);
  std::uint32_t* const fillers = leavers_[left].data();
  std::size_t count = 0;
  for (std::size_t i = kept; i < size_; ++i) {
    const bool is_hole = next_hole != end && *next_hole == i;
    fillers[count] = i;
    count += !is_hole;
    next_hole += is_hole;
  }
  for (std::size_t f = 0; f < fields; ++f) {
    Word* const values = field(f);
    for (std::size_t i = 0; i < count; ++i) values[holes[i]] = values[fillers[i]];
  }
  size_ = kept;
}

}  // namespace pgaswatch::shift
