#include "families/halo/halo.hpp"

#include <algorithm>

#include "families/halo/cells.hpp"
#include "families/halo/problems.hpp"
#include "harness/memory.hpp"

namespace pgaswatch::halo {
namespace {

// One exchange of a sample.
struct Step {
  const Mesh& mesh;
  const Plan& plan;
  std::size_t array_offset;
};

Verdict verdict_of(const Problem& problem, const Tally& own) {
  std::uint64_t totals[] = {own.ghost_cells, own.index_sum, own.wrong_cells};
  world::sum_each(totals, 3);
  const auto [ghost_cells, index_sum, wrong_cells] = totals;
  std::vector<std::size_t> boxes;
  for (const Mesh& mesh : problem.meshes) boxes.push_back(mesh.boxes().size());
  // For one exchange on each mesh, since the number of exchanges may depend on the rank count.
  Verdict verdict{"",
                  {{"boxes", boxes},
                   {"ghost_cells", ghost_cells / problem.exchanges},
                   {"index_sum", std::to_string(index_sum / problem.exchanges)},
                   {"wrong_cells", wrong_cells}}};
  if (wrong_cells > 0) {
    verdict.error =
        "the exchanges left a wrong value in " + std::to_string(wrong_cells) + " of the cells";
  }
  return verdict;
}

void measure_problem(Session& session, const Problem& problem,
                     FunctionRef<void(const Exchange&)> exchange, Word* arrays) {
  std::vector<Plan> plans;
  for (const Mesh& mesh : problem.meshes) plans.push_back(plan_exchange(mesh, world::rank()));
  std::vector<Step> steps;
  for (std::size_t i = 0, offset = 0; i < plans.size() * problem.exchanges; ++i) {
    const std::size_t grid = i / problem.exchanges;
    steps.push_back({problem.meshes[grid], plans[grid], offset});
    offset += problem.meshes[grid].array_words();
  }
  // Never repeats, so that stale data in a buffer cannot hide a lost message.
  static std::uint64_t first_iteration = 0;
  const Plan* last_plan = nullptr;

  Measurement measurement;
  measurement.series = problem.series;
  measurement.phases = {"pack", "send", "wait", "local_copy", "unpack", "address_exchange"};
  measurement.repetitions = plans.size() == 1 ? problem.exchanges : 1;
  measurement.prepare = [&] {
    first_iteration += std::uint64_t{1} << 32;
    std::uint64_t iteration = first_iteration;
    for (const Step& step : steps) fill(step.mesh, iteration++, arrays + step.array_offset);
  };
  measurement.run = [&](std::uint64_t repetitions, PhaseClock& clock) {
    Traffic traffic;
    for (const auto& [mesh, plan, offset] : steps) {
      exchange({plan, &plan != last_plan, arrays + offset, offset, clock, traffic});
      last_plan = &plan;
    }
    return Traffic{traffic.messages / repetitions, traffic.bytes / repetitions};
  };
  measurement.verify = [&](std::uint64_t) {
    Tally tally;
    std::uint64_t iteration = first_iteration;
    for (const Step& step : steps) {
      inspect(step.mesh, iteration++, arrays + step.array_offset, tally);
    }
    return verdict_of(problem, tally);
  };
  session.measure(measurement);
}

}  // namespace

Footprint footprint(const Session& session, Meshes meshes) {
  std::size_t arrays = 1, buffer = 1;
  for (const Problem& problem : problems(session, meshes)) {
    arrays = std::max(arrays, problem.array_words());
    require_memory(session, arrays * sizeof(Word));
    for (const Mesh& mesh : problem.meshes) {
      const Plan plan = plan_exchange(mesh, world::rank());
      buffer = std::max({buffer, plan.inbox_words, plan.outbox_words});
    }
  }
  return {arrays, static_cast<std::size_t>(world::max(buffer))};
}

void measure(Session& session, Meshes meshes, FunctionRef<void(const Exchange&)> exchange,
             Word* arrays) {
  for (const Problem& problem : problems(session, meshes)) {
    std::vector<Word> own(arrays ? 0 : problem.array_words());
    measure_problem(session, problem, exchange, arrays ? arrays : own.data());
  }
}

}  // namespace pgaswatch::halo
