#include "families/shift/plan.hpp"

#include <algorithm>

#include "harness/scramble.hpp"
#include "harness/world.hpp"

namespace pgaswatch::shift {
namespace {

// Traces each particle that can reach this rank. Returns the arrivals of each round.
std::vector<std::size_t> follow_particles(ShiftPlan& plan, int me) {
  const Population& population = plan.population;
  const int ranks = population.ranks();
  std::vector<Arc> arcs;
  for (int rank = 0; rank < ranks; ++rank) arcs.emplace_back(rank, ranks);
  std::vector<std::size_t> arrivals;

  for (int i = 0; i < std::min(ranks, 2 * Population::max_hops + 1); ++i) {
    const int owner = (me + i + Population::max_hops * (ranks - 1)) % ranks;
    const Ids ids = population.owned_by(owner);
    for (Word id = ids.first; id < ids.end; ++id) {
      int at = population.start(id, owner);
      if (at == me) plan.initial_ids.push_back(id);
      for (std::size_t round = 0; at != owner; ++round) {
        if (round == arrivals.size()) {
          arrivals.emplace_back();
          plan.leavers.emplace_back();
        }
        const Side side = arcs[at].way_to(population.angle(id));
        plan.leavers[round][side] += at == me;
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

ShiftPlan plan_shift(Word particles) {
  const int me = world::rank(), ranks = world::ranks();
  ShiftPlan plan{{particles, ranks}, {me, ranks}, {}, {}};
  const std::vector<std::size_t> arrivals = follow_particles(plan, me);
  scatter(plan.initial_ids);

  std::size_t capacity = plan.initial_ids.size(), buffer = 1;
  for (std::size_t round = 0; round < arrivals.size(); ++round) {
    const auto [to_left, to_right] = plan.leavers[round];
    capacity += arrivals[round];
    buffer = std::max({buffer, arrivals[round], to_left + to_right});
  }
  plan.capacity = world::max(capacity);
  plan.buffer_capacity = world::max(buffer);
  return plan;
}

}  // namespace pgaswatch::shift
