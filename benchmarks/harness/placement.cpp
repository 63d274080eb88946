#include "harness/placement.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <set>
#include <string_view>

#include "harness/world.hpp"

namespace pgaswatch {
namespace {

struct RankLocation {
  std::uint64_t host;
  cpu_set_t cores;
};

RankLocation own_location() {
  char name[256] = {};
  gethostname(name, sizeof name - 1);
  RankLocation location{std::hash<std::string_view>()(name), {}};
  if (sched_getaffinity(0, sizeof location.cores, &location.cores) != 0) {
    std::memset(&location.cores, 0xff, sizeof location.cores);  // more cores than the mask can name
  }
  return location;
}

// An all-gather, as a sum: each rank fills only its own slot.
std::vector<RankLocation> all_locations() {
  constexpr std::size_t location_words = sizeof(RankLocation) / sizeof(std::uint64_t);
  const RankLocation own = own_location();
  std::vector<std::uint64_t> words(world::ranks() * location_words);
  std::memcpy(&words[world::rank() * location_words], &own, sizeof own);
  world::sum_each(words.data(), words.size());
  std::vector<RankLocation> locations(world::ranks());
  std::memcpy(locations.data(), words.data(), locations.size() * sizeof(RankLocation));
  return locations;
}

// A container can see every core, although its CPU quota covers only a few.
double core_quota() {
  double cores = HUGE_VAL;
  if (std::FILE* file = std::fopen("/sys/fs/cgroup/cpu.max", "r")) {
    double quota = 0, period = 0;
    if (std::fscanf(file, "%lf %lf", &quota, &period) == 2) cores = quota / period;
    std::fclose(file);
  }
  return cores;
}

}  // namespace

Placement find_placement() {
  const std::vector<RankLocation> locations = all_locations();
  Placement placement;
  std::set<std::uint64_t> hosts;
  cpu_set_t cores_here{};  // a union, since the launcher may bind each rank to one core
  const cpu_set_t& own_cores = locations[world::rank()].cores;
  int ranks_here = 0, sharers = 0;
  for (int rank = 0; rank < world::ranks(); ++rank) {
    const RankLocation& location = locations[rank];
    hosts.insert(location.host);
    if (location.host == locations[0].host) placement.first_node.push_back(rank);
    if (location.host == locations[world::rank()].host) {
      CPU_OR(&cores_here, &cores_here, &location.cores);
      ++ranks_here;
      cpu_set_t common;
      CPU_AND(&common, &own_cores, &location.cores);
      sharers += CPU_COUNT(&common) > 0;
    }
  }
  placement.nodes = static_cast<int>(hosts.size());
  const double usable = std::min<double>(CPU_COUNT(&cores_here), core_quota());
  placement.oversubscribed = world::sum(ranks_here > usable) > 0;
  placement.cores =
      std::max(1, std::min<int>(CPU_COUNT(&own_cores) / sharers, usable / ranks_here));
  return placement;
}

}  // namespace pgaswatch
