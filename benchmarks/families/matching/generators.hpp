// Graphs that are the same at any rank count.
#pragma once

#include "families/matching/edges.hpp"

namespace pgaswatch::matching {

// Each has about `vertices`, and is collective.
Edges mesh(std::uint64_t vertices);
Edges power_law(std::uint64_t vertices, std::uint64_t seed);
Edges geometric(std::uint64_t vertices, std::uint64_t seed);

}  // namespace pgaswatch::matching
