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

struct Seat {
  std::uint64_t host;
  cpu_set_t cores;
};

Seat own_seat() {
  char name[256] = {};
  gethostname(name, sizeof name - 1);
  Seat seat{std::hash<std::string_view>()(name), {}};
  if (sched_getaffinity(0, sizeof seat.cores, &seat.cores) != 0) {
    std::memset(&seat.cores, 0xff, sizeof seat.cores);  // more cores than the mask can name
  }
  return seat;
}

// A sum over slots that only their owners fill is a gather.
std::vector<Seat> all_seats() {
  constexpr std::size_t seat_words = sizeof(Seat) / sizeof(std::uint64_t);
  const Seat own = own_seat();
  std::vector<std::uint64_t> words(world::ranks() * seat_words);
  std::memcpy(&words[world::rank() * seat_words], &own, sizeof own);
  world::sum_each(words.data(), words.size());
  std::vector<Seat> seats(world::ranks());
  std::memcpy(seats.data(), words.data(), seats.size() * sizeof(Seat));
  return seats;
}

// A container can see every core, and yet be given the time of a few.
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
  const std::vector<Seat> seats = all_seats();
  Placement placement;
  std::set<std::uint64_t> hosts;
  cpu_set_t cores_here{};  // a union, since the launcher may bind each rank to one core
  const cpu_set_t& own_cores = seats[world::rank()].cores;
  int ranks_here = 0, sharers = 0;
  for (int rank = 0; rank < world::ranks(); ++rank) {
    const Seat& seat = seats[rank];
    hosts.insert(seat.host);
    if (seat.host == seats[0].host) placement.first_node.push_back(rank);
    if (seat.host == seats[world::rank()].host) {
      CPU_OR(&cores_here, &cores_here, &seat.cores);
      ++ranks_here;
      cpu_set_t common;
      CPU_AND(&common, &own_cores, &seat.cores);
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
