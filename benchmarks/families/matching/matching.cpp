#include "families/matching/matching.hpp"

#include "families/matching/generators.hpp"
#include "families/matching/reader.hpp"
#include "families/matching/verifier.hpp"
#include "harness/session.hpp"

namespace pgaswatch::matching {

struct Problem {
  Session& session;
  JsonObject params;
  Graph graph;
};

namespace {

Edges edges_of(const Session& session, const std::string& name, JsonObject& params) {
  params.add("graph", name.substr(name.rfind('/') + 1));
  if (name != "mesh" && name != "power-law" && name != "geometric") return read_graph(name);

  const long by_size[] = {20'000, 250'000, 2'000'000};
  const long vertices = session.integer_setting("vertices", 1, 2'000'000'000)
                            .value_or(by_size[static_cast<int>(session.size())]);
  const std::optional<long> seed = session.integer_setting("seed", 0, 1'000'000'000);
  params.add("vertices", vertices);
  if (name == "mesh") return mesh(vertices);
  if (seed) params.add("seed", *seed);
  return (name == "geometric" ? geometric : power_law)(vertices, seed.value_or(0));
}

}  // namespace

void for_each_graph(Session& session, FunctionRef<void(Problem&)> solve) {
  session.accept_settings({"graph", "vertices", "seed"});
  std::vector<std::string> names = {"power-law", "geometric", "mesh"};
  if (const auto chosen = session.text_setting("graph")) names = {*chosen};
  for (const std::string& name : names) {
    JsonObject params;
    Edges edges = edges_of(session, name, params);
    Problem problem{session, params, Graph(std::move(edges))};
    solve(problem);
  }
}

std::size_t inbox_notes(const Problem& problem) { return problem.graph.inbox_notes; }

void measure(Problem& problem, Note* inbox, Grain grain, Exchange exchange) {
  Matcher matcher(problem.graph, inbox);
  Verifier verifier(problem.graph);
  Measurement measurement;
  measurement.series = {"solve_time", problem.params};
  measurement.phases = {"compute", "send", "sync"};
  measurement.prepare = [&] {
    matcher.reset();
    // Otherwise the previous sample's notes could hide ones that never arrive.
    std::fill_n(inbox, problem.graph.inbox_notes, 0);
  };
  measurement.run = [&](std::uint64_t, PhaseClock& clock) {
    return matcher.run(clock, grain, exchange);
  };
  measurement.verify = [&](std::uint64_t) {
    return verifier.check(matcher);
  };
  problem.session.measure(measurement);
}

}  // namespace pgaswatch::matching
