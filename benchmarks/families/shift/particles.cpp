#include "families/shift/particles.hpp"

#include "harness/scramble.hpp"

namespace pgaswatch::shift {
namespace {

Word first_angle(Word rank, Word ranks) { return ((rank << 32) + ranks - 1) / ranks; }

// A fifth of the particles move, more of them to the right.
int hops_to_owner(Word id) {
  struct Share {
    int hops;
    Word thousandths;
  };
  constexpr Share shares[] = {{0, 800}, {1, 100}, {-1, 60}, {2, 20}, {-2, 12}, {3, 5}};
  Word draw = scramble(id * fields) % 1000;
  for (const Share& share : shares) {
    if (draw < share.thousandths) return share.hops;
    draw -= share.thousandths;
  }
  return -Population::max_hops;
}

}  // namespace

Arc::Arc(int rank, int ranks)
    : first(first_angle(rank, ranks)), span(first_angle(rank + 1, ranks) - 1 - first) {}

// Rises with the id, ever faster, so the first domains hold up to 5/3 as many as the last.
Angle Population::angle(Word id) const {
  const Word even = id * step_ >> 32;
  return (3 * even + (even * even >> 32)) / 4;
}

Particle Population::particle(Word id) const {
  Particle particle{angle(id), id};
  for (std::size_t i = id_field + 1; i < fields; ++i) particle[i] = scramble(id * fields + i);
  return particle;
}

Ids Population::owned_by(int rank) const { return {first_id(rank), first_id(rank + 1)}; }

int Population::start(Word id, int owner) const {
  return (owner - hops_to_owner(id) + max_hops * ranks_) % ranks_;
}

Word Population::first_id(int rank) const {
  const Word boundary = first_angle(rank, ranks_);
  Word low = 0, high = count_;
  while (low < high) {
    const Word middle = low + (high - low) / 2;
    if (angle(middle) < boundary) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

}  // namespace pgaswatch::shift
