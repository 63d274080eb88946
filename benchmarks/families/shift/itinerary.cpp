#include "families/shift/itinerary.hpp"

#include <algorithm>

#include "harness/scramble.hpp"
#include "harness/world.hpp"

namespace pgaswatch::shift {
namespace {

// Follows each particle that can come this rank's way. Returns the arrivals of each round.
std::vector<std::size_t> follow_particles(Itinerary& itinerary, int me) {
  const Population& population = itinerary.population;
  const int ranks = population.ranks();
  std::vector<Arc> arcs;
  for (int rank = 0; rank < ranks; ++rank) arcs.emplace_back(rank, ranks);
  std::vector<std::size_t> arrivals;

  for (int i = 0; i < std::min(ranks, 2 * Population::most_hops + 1); ++i) {
    const int owner = (me + i + Population::most_hops * (ranks - 1)) % ranks;
    const Ids ids = population.owned_by(owner);
    for (Word id = ids.first; id < ids.end; ++id) {
      int at = population.start(id, owner);
      if (at == me) itinerary.starters.push_back(id);
      for (std::size_t round = 0; at != owner; ++round) {
        if (round == arrivals.size()) {
          arrivals.emplace_back();
          itinerary.leavers.emplace_back();
        }
        const Side side = arcs[at].way_to(population.angle(id));
        itinerary.leavers[round][side] += at == me;
        at = (at + (side == left ? ranks - 1 : 1)) % ranks;
        arrivals[round] += at == me;
      }
    }
  }
  return arrivals;
}

// Leavers would otherwise lie side by side, and be cheaper to pack than a simulation's.
void scatter(std::vector<Word>& ids) {
  for (std::size_t i = 1; i < ids.size(); ++i) std::swap(ids[i], ids[scramble(i) % (i + 1)]);
}

}  // namespace

Itinerary plan_itinerary(Word particles) {
  const int me = world::rank(), ranks = world::ranks();
  Itinerary itinerary{{particles, ranks}, {me, ranks}, {}, {}};
  const std::vector<std::size_t> arrivals = follow_particles(itinerary, me);
  scatter(itinerary.starters);

  std::size_t capacity = itinerary.starters.size(), buffer = 1;
  for (std::size_t round = 0; round < arrivals.size(); ++round) {
    const auto [to_left, to_right] = itinerary.leavers[round];
    capacity += arrivals[round];
    buffer = std::max({buffer, arrivals[round], to_left + to_right});
  }
  itinerary.capacity = world::max(capacity);
  itinerary.buffer_capacity = world::max(buffer);
  return itinerary;
}

}  // namespace pgaswatch::shift
