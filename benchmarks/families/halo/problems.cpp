#include "families/halo/problems.hpp"

#include <algorithm>

#include "harness/scramble.hpp"
#include "harness/session.hpp"
#include "harness/world.hpp"

namespace pgaswatch::halo {
namespace {

constexpr long longest_regular_box = 8192;  // so that a message's words fit MPI's count
constexpr long longest_irregular_mesh = 1024;
constexpr long deepest = grain;

// As near to a cube as the rank count's factors allow.
Point rank_grid() {
  const long ranks = world::ranks();
  Point best{ranks, 1, 1};
  for (long k = 1; k * k * k <= ranks; ++k) {
    for (long j = k; j * j * k <= ranks; ++j) {
      const long i = ranks / (j * k);
      if (i * j * k == ranks && i + j + k < best[0] + best[1] + best[2]) best = {i, j, k};
    }
  }
  return best;
}

Problem regular(JsonObject params, const Point& boxes, long side, Stencil stencil, Size size) {
  params.add("box", side);
  params.add("depth", stencil.depth);
  params.add("neighbours", stencil.neighbours);
  const Mesh mesh = Mesh::regular(boxes, side, stencil, world::ranks());
  // Small boxes need more exchanges to fill a sample, and can afford more arrays.
  const std::size_t affordable = (std::size_t{1} << 22) / mesh.array_words();
  const std::size_t most = size == Size::smoke ? 8 : 128;
  return {{"exchange_time", params}, {mesh}, std::clamp<std::size_t>(affordable, 4, most)};
}

Problem weak(long side, Stencil stencil, Size size) {
  return regular({{"scaling", "weak"}}, rank_grid(), side, stencil, size);
}

Problem strong(long across, long side, Size size) {
  const JsonObject params{{"scaling", "strong"}, {"boxes", across * across * across}};
  return regular(params, {across, across, across}, side, {1, 26}, size);
}

std::optional<Problem> chosen_regular(const Session& session) {
  const auto box = session.integer_setting("box", 1, longest_regular_box);
  const auto depth = session.integer_setting("depth", 1, deepest);
  const auto neighbours = session.integer_setting("neighbours", 6, 26);
  if (!box && !depth && !neighbours) return std::nullopt;
  const long side = box.value_or(16);
  const Stencil stencil{depth.value_or(1), neighbours.value_or(26)};
  if (stencil.neighbours != 6 && stencil.neighbours != 26) {
    throw UsageError("neighbours takes 6 or 26, not " + std::to_string(stencil.neighbours));
  }
  if (stencil.depth > side) {
    throw UsageError("ghost cells cannot reach past the next box; set depth to at most " +
                     std::to_string(side) + ", or box to at least " +
                     std::to_string(stencil.depth));
  }
  return weak(side, stencil, session.size());
}

std::vector<Problem> regular_problems(const Session& session) {
  if (const auto chosen = chosen_regular(session)) return {*chosen};
  const Size size = session.size();
  if (size == Size::smoke) {
    return {weak(8, {1, 6}, size), weak(8, {2, 26}, size), strong(2, 8, size)};
  }
  const bool paper = size == Size::paper;
  std::vector<Problem> all;
  for (const long side : paper ? std::vector{16L, 32L, 64L, 128L} : std::vector{16L, 64L}) {
    for (const long depth : paper ? std::vector{1L, 2L, 4L} : std::vector{1L, 4L}) {
      for (const long neighbours : {6, 26}) all.push_back(weak(side, {depth, neighbours}, size));
    }
  }
  all.push_back(strong(paper ? 8 : 4, 32, size));
  return all;
}

Problem irregular_problem(const Session& session) {
  struct Shape {
    long cells, longest_box;
    std::size_t grids, exchanges;
  };
  constexpr Shape shapes[] = {{32, 16, 3, 2}, {128, 32, 3, 4}, {944, 64, 2, 2}};
  const Shape& shape = shapes[static_cast<int>(session.size())];
  const long cells =
      session.integer_setting("cells", grain, longest_irregular_mesh).value_or(shape.cells);
  const long depth = session.integer_setting("depth", 1, deepest).value_or(2);
  if (const long excess = cells % grain) {
    throw UsageError("cells takes a multiple of " + std::to_string(grain) + ", such as " +
                     std::to_string(cells - excess) + " or " +
                     std::to_string(cells - excess + grain));
  }
  const JsonObject params{{"scaling", "strong"},
                          {"cells", cells},
                          {"depth", depth},
                          {"grids", shape.grids},
                          {"exchanges_per_grid", shape.exchanges}};
  Problem problem{{"fill_time", params}, {}, shape.exchanges};
  for (std::size_t seed = 0; seed < shape.grids; ++seed) {
    problem.meshes.push_back(
        Mesh::irregular(cells, shape.longest_box, scramble(seed), depth, world::ranks()));
  }
  return problem;
}

}  // namespace

std::size_t Problem::array_words() const {
  std::size_t words = 0;
  for (const Mesh& mesh : meshes) words += exchanges * mesh.array_words();
  return words;
}

std::vector<Problem> problems(const Session& session, Meshes meshes) {
  session.accept_settings({"box", "cells", "depth", "neighbours"});
  if (meshes == Meshes::regular) return regular_problems(session);
  return {irregular_problem(session)};
}

}  // namespace pgaswatch::halo
