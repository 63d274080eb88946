// The meshes that each size measures.
#pragma once

#include <vector>

#include "families/halo/halo.hpp"
#include "families/halo/mesh.hpp"
#include "harness/measurement.hpp"

namespace pgaswatch::halo {

// A sample makes `exchanges` on each mesh in turn. Every exchange has an array of its own, so that
// all of them can be verified afterwards and no cell has to be updated between them.
struct Problem {
  Series series;
  std::vector<Mesh> meshes;
  std::size_t exchanges;

  std::size_t array_words() const;  // all arrays together
};

std::vector<Problem> problems(const Session& session, Meshes meshes);

}  // namespace pgaswatch::halo
