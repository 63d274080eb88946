// Where the launcher put the ranks.
#pragma once

#include <vector>

#include "harness/json.hpp"

namespace pgaswatch {

struct Placement {
  int nodes = 1;
  int cores = 1;                // that this rank's threads can have to themselves; at least 1
  bool oversubscribed = false;  // some node has more ranks than cores that they may use
  std::vector<int> first_node;  // the ranks on rank 0's node, in order
};

// Collective.
Placement find_placement();

// Collective. Rank 0 gets each host's name, the cores that each of its ranks may use, and whether
// some of them share a physical core.
std::vector<JsonObject> describe_hosts();

}  // namespace pgaswatch
