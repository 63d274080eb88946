#include "harness/placement.hpp"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <fstream>
#include <map>
#include <set>
#include <string>

#include "harness/world.hpp"

namespace pgaswatch {
namespace {

struct RankLocation {
  std::uint64_t host;
  cpu_set_t cores;
  cpu_set_t physical_cores;  // each by its first hardware thread
};

constexpr std::size_t name_words = 9;  // Linux allows a host's name 64 bytes

std::string own_host() {
  char name[name_words * sizeof(std::uint64_t)] = {};
  gethostname(name, sizeof name - 1);
  return name;
}

int first_sibling(int core) {
  std::ifstream siblings("/sys/devices/system/cpu/cpu" + std::to_string(core) +
                         "/topology/thread_siblings_list");
  int first = 0;
  return siblings >> first && first < CPU_SETSIZE ? first : core;
}

RankLocation own_location() {
  RankLocation location{std::hash<std::string>()(own_host()), {}, {}};
  if (sched_getaffinity(0, sizeof location.cores, &location.cores) != 0) {
    std::memset(&location.cores, 0xff, sizeof location.cores);  // more cores than the mask can name
  }
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &location.cores)) CPU_SET(first_sibling(core), &location.physical_cores);
  }
  return location;
}

// An all-gather, as a sum: each rank fills only its own slot.
std::vector<RankLocation> gather_locations() {
  constexpr std::size_t location_words = sizeof(RankLocation) / sizeof(std::uint64_t);
  const RankLocation own = own_location();
  std::vector<std::uint64_t> words(world::ranks() * location_words);
  std::memcpy(&words[world::rank() * location_words], &own, sizeof own);
  world::sum_each(words.data(), words.size());
  std::vector<RankLocation> locations(world::ranks());
  std::memcpy(locations.data(), words.data(), locations.size() * sizeof(RankLocation));
  return locations;
}

const std::vector<RankLocation>& all_locations() {
  static const std::vector<RankLocation> locations = gather_locations();
  return locations;
}

// Whether more ranks are confined to this one's cores than it has.
bool is_crowded(int rank, cpu_set_t RankLocation::* kind) {
  const RankLocation& own = all_locations()[rank];
  int confined = 0;
  for (const RankLocation& other : all_locations()) {
    if (other.host != own.host) continue;
    cpu_set_t common;
    CPU_AND(&common, &(own.*kind), &(other.*kind));
    confined += CPU_EQUAL(&common, &(other.*kind));
  }
  return confined > CPU_COUNT(&(own.*kind));
}

// As Linux writes them: "0-3,8".
std::string core_list(const cpu_set_t& cores) {
  std::string list;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (!CPU_ISSET(core, &cores)) continue;
    const int first = core;
    while (core + 1 < CPU_SETSIZE && CPU_ISSET(core + 1, &cores)) ++core;
    list += (list.empty() ? "" : ",") + std::to_string(first);
    if (core > first) list += "-" + std::to_string(core);
  }
  return list;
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
  const std::vector<RankLocation>& locations = all_locations();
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
  placement.oversubscribed =
      world::sum(ranks_here > usable || is_crowded(world::rank(), &RankLocation::cores)) > 0;
  placement.cores =
      std::max(1, std::min<int>(CPU_COUNT(&own_cores) / sharers, usable / ranks_here));
  return placement;
}

std::vector<JsonObject> describe_hosts() {
  const std::vector<RankLocation>& locations = all_locations();
  std::map<std::uint64_t, std::size_t> index_of;
  std::vector<std::vector<int>> ranks_on;
  for (int rank = 0; rank < world::ranks(); ++rank) {
    const auto [entry, is_new] = index_of.emplace(locations[rank].host, ranks_on.size());
    if (is_new) ranks_on.emplace_back();
    ranks_on[entry->second].push_back(rank);
  }

  std::vector<std::uint64_t> names(ranks_on.size() * name_words);
  const std::size_t here = index_of[locations[world::rank()].host];
  if (ranks_on[here].front() == world::rank()) {
    const std::string name = own_host();
    std::memcpy(&names[here * name_words], name.data(), name.size());
  }
  world::sum_each(names.data(), names.size());
  std::vector<std::uint64_t> crowded(ranks_on.size());
  crowded[here] = is_crowded(world::rank(), &RankLocation::physical_cores);
  world::sum_each(crowded.data(), crowded.size());
  if (world::rank() != 0) return {};

  std::vector<JsonObject> hosts;
  for (std::size_t host = 0; host < ranks_on.size(); ++host) {
    std::vector<std::string> cores;
    for (const int rank : ranks_on[host]) cores.push_back(core_list(locations[rank].cores));
    const char* const name = reinterpret_cast<const char*>(&names[host * name_words]);
    hosts.push_back({{"name", name}, {"cores", cores}, {"shares_cores", crowded[host] > 0}});
  }
  return hosts;
}

}  // namespace pgaswatch
