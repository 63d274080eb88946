#include "harness/profiling.hpp"

#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include "harness/counter.hpp"
#include "harness/world.hpp"

namespace pgaswatch {
namespace {

void write_file(const std::string& path, const std::string& content) {
  if (!(std::ofstream(path) << content << std::flush)) {
    throw std::runtime_error("cannot write " + path);
  }
}

// Samples this thread for as long as it exists. Attaching spares the other ranks and the start-up.
class Perf {
 public:
  explicit Perf(const std::string& file) {
    // Optimised libraries have no frame pointers, so perf copies the stack and unwinds it later.
    // Its workload, cat, echoes a byte once recording has begun, and ends with its input.
    const char* const script =
        "exec perf record --quiet --no-buildid --no-buildid-cache --event=cpu-clock --count=500000 "
        "--call-graph=dwarf,16384 --clockid=monotonic --tid=\"$1\" --output=\"$2\" -- cat";
    const std::string thread = std::to_string(getpid());
    const char* const words[] = {"sh", "-c", script, "sh", thread.c_str(), file.c_str(), nullptr};
    int ends[2];
    if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends) != 0) fail();
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
    const int error =
        posix_spawnp(&process_, words[0], &actions, nullptr, const_cast<char**>(words), environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    socket_ = ends[0];
    char byte = '\n';
    if (error || send(socket_, &byte, 1, MSG_NOSIGNAL) != 1 || read(socket_, &byte, 1) != 1) fail();
  }

  Perf(const Perf&) = delete;

  ~Perf() {
    close(socket_);
    waitpid(process_, nullptr, 0);
  }

 private:
  [[noreturn]] static void fail() { throw std::runtime_error("perf record did not start"); }

  pid_t process_;
  int socket_;
};

}  // namespace

Samples take_samples_with_perf(const Measurement& measurement, const Options& options, int cores) {
  if (world::rank() != 0) return take_samples(measurement, options, cores);
  double operations = 0;
  std::vector<std::vector<double>> regions;
  Measurement recorded = measurement;
  recorded.run = [&](std::uint64_t repetitions, PhaseClock& clock) {
    Traffic traffic;
    const double start = now();
    pgaswatch_timed_region([&] { traffic = measurement.run(repetitions, clock); });
    regions.push_back({start, now()});
    operations += repetitions * std::max(measurement.operations, 1.0);
    return traffic;
  };
  const Perf perf(options.profile_file);
  const Samples samples = take_samples(recorded, options, cores);
  write_file(options.profile_file + ".json",
             JsonObject{{"operations", operations}, {"regions", regions}}.text());
  return samples;
}

void save_valgrind_profile(const Counts& counts, const Options& options) {
  if (world::rank() != 0) return;
  write_file(options.profile_file, counter::latest_callgrind_output());
  write_file(options.profile_file + ".json", JsonObject{{"operations", counts.operations}}.text());
}

}  // namespace pgaswatch
