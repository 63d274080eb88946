// Matrix Market files and SNAP's edge lists, told apart by their first line.
#pragma once

#include <string>

#include "families/matching/edges.hpp"

namespace pgaswatch::matching {

// Every rank reads the whole file, and keeps its own share.
Edges read_graph(const std::string& path);

}  // namespace pgaswatch::matching
