#include "families/shift/shift.hpp"

#include <algorithm>

#include "families/shift/plan.hpp"
#include "harness/memory.hpp"

namespace pgaswatch::shift {
namespace {

// Keeps an index within 32 bits, and a message's words within MPI's count.
constexpr long max_per_rank = 1L << 28;

struct Problem {
  Word particles;
  JsonObject params;
};

Problem strong(Word particles) {
  return {particles, {{"scaling", "strong"}, {"particles", particles}}};
}

Problem weak(Word each) {
  return {each * world::ranks(), {{"scaling", "weak"}, {"particles_per_rank", each}}};
}

std::vector<Problem> problems(const Session& session) {
  session.accept_settings({"chunk", "particles"});
  if (const auto chosen = session.integer_setting("particles", 1, max_per_rank * world::ranks())) {
    return {strong(*chosen)};
  }
  if (session.size() == Size::smoke) return {strong(1 << 15)};
  if (session.size() == Size::nightly) return {strong(1 << 22), weak(1 << 15)};
  return {strong(1 << 27), weak(1 << 22)};
}

// At `smoke`, small enough that a field still takes several chunks.
std::size_t chunk_words(const Session& session) {
  const long usual = session.size() == Size::smoke ? 256 : 4096;
  return session.integer_setting("chunk", 1, max_per_rank).value_or(usual);
}

Verdict inspect(const ShiftPlan& plan, const Domain& domain) {
  const Ids owned = plan.population.owned_by(world::rank());
  std::vector<bool> seen(owned.end - owned.first);
  std::uint64_t totals[5] = {};
  auto& [particles, missing, surplus, sum, moves] = totals;
  for (std::size_t i = 0; i < domain.size(); ++i) {
    Particle held;
    for (std::size_t f = 0; f < fields; ++f) sum += held[f] = domain.field(f)[i];
    const Word id = held[id_field], slot = id - owned.first;
    if (slot < seen.size() && !seen[slot] && held == plan.population.particle(id)) {
      seen[slot] = true;
    } else {
      ++surplus;
    }
  }
  particles = domain.size();
  missing = std::count(seen.begin(), seen.end(), false);
  for (const auto& [to_left, to_right] : plan.leavers) moves += to_left + to_right;
  world::sum_each(totals, 5);

  Verdict verdict{"",
                  {{"particles", particles},
                   {"field_sum", std::to_string(sum)},
                   {"missing", missing},
                   {"surplus", surplus},
                   {"moves", moves},
                   {"rounds", static_cast<long>(world::max(plan.leavers.size()))}}};
  if (missing + surplus > 0) {
    verdict.error = "the owners are missing " + std::to_string(missing) +
                    " of their particles, and hold " + std::to_string(surplus) +
                    " changed, repeated or stray";
  }
  return verdict;
}

}  // namespace

std::size_t heap_words(const Session& session) {
  // Checked before planning, which itself takes memory: the heap, the lists and the ids.
  constexpr std::size_t bytes_per_particle = 2 * (fields + 2) * sizeof(Word);
  std::size_t words = 0;
  for (const Problem& problem : problems(session)) {
    require_memory(session, problem.particles / world::ranks() * bytes_per_particle);
    words = std::max(words, plan_shift(problem.particles).heap_words());
  }
  return words;
}

void measure(Session& session, Word* heap, FunctionRef<void(Domain&)> rounds) {
  for (const Problem& problem : problems(session)) {
    const ShiftPlan plan = plan_shift(problem.particles);
    Domain domain(plan, chunk_words(session), heap);

    Measurement measurement;
    measurement.series = {"shift_time", problem.params};
    measurement.phases = {"pack", "communicate", "unpack", "imbalance"};
    measurement.prepare = [&] {
      domain.populate();
    };
    measurement.run = [&](std::uint64_t, PhaseClock& clock) {
      return domain.shift(rounds, clock);
    };
    measurement.verify = [&](std::uint64_t) {
      return inspect(plan, domain);
    };
    session.measure(measurement);
  }
}

}  // namespace pgaswatch::shift
