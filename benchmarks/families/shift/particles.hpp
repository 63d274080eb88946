// The particles, as functions of their ids, and the domains that own them.
#pragma once

#include <array>

#include "families/shift/shift.hpp"

namespace pgaswatch::shift {

using Angle = std::uint32_t;  // a whole turn is 2^32
using Particle = std::array<Word, fields>;

constexpr std::size_t angle_field = 0, id_field = 1;

// The part of the ring that one rank owns.
struct Arc {
  Arc(int rank, int ranks);

  bool holds(Angle angle) const { return angle - first <= span; }

  // The shorter way round.
  Side way_to(Angle angle) const { return (angle - first - span / 2) >> 31 ? left : right; }

  Angle first, span;  // the last is first + span
};

struct Ids {
  Word first, end;
};

// A particle's fields are the same at any rank count. Only the rank that it starts on differs.
class Population {
 public:
  static constexpr int max_hops = 3;

  Population(Word count, int ranks) : count_(count), step_(~Word{0} / count), ranks_(ranks) {}

  int ranks() const { return ranks_; }
  Angle angle(Word id) const;
  Particle particle(Word id) const;
  Ids owned_by(int rank) const;
  int start(Word id, int owner) const;

 private:
  Word first_id(int rank) const;

  Word count_, step_;
  int ranks_;
};

}  // namespace pgaswatch::shift
