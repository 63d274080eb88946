#include "harness/counter.hpp"

#include <linux/perf_event.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdlib>
#include <stdexcept>
#include <vector>

extern "C" [[gnu::noinline]] void pgaswatch_timed_region(pgaswatch::FunctionRef<void()> work) {
  work();
  asm volatile("" ::: "memory");  // a tail call would leave no frame on the stack
}

namespace pgaswatch::counter {
namespace {

const char* chosen = nullptr;
int callgrind_file = -1;
off_t callgrind_bytes_read = 0;
std::string callgrind_output;

// Negative if the machine has no such counter, or does not let us use it.
int open_hardware_counter() {
  perf_event_attr attributes{};
  attributes.size = sizeof attributes;
  attributes.type = PERF_TYPE_HARDWARE;
  attributes.config = PERF_COUNT_HW_INSTRUCTIONS;
  attributes.exclude_kernel = attributes.exclude_hv = 1;
  attributes.pinned = 1;  // never shared in time with other events, which would lose counts
  attributes.read_format = PERF_FORMAT_TOTAL_TIME_ENABLED | PERF_FORMAT_TOTAL_TIME_RUNNING;
  return syscall(SYS_perf_event_open, &attributes, 0, -1, -1, 0);
}

// Zero if the counter is in use by others, or has missed some of the time.
std::uint64_t read_hardware_counter(int counter) {
  struct {
    std::uint64_t value, enabled, running;
  } reading{};
  const bool was_read = read(counter, &reading, sizeof reading) == sizeof reading;
  return was_read && reading.running == reading.enabled ? reading.value : 0;
}

// Some virtual machines open the counter, and then leave it at zero.
bool has_hardware_counter() {
  // On a hybrid CPU, one event counts on only one kind of core.
  if (access("/sys/devices/cpu_atom", F_OK) == 0) return false;
  const int counter = open_hardware_counter();
  if (counter < 0) return false;
  const bool counts = read_hardware_counter(counter) > 0;
  close(counter);
  return counts;
}

std::uint64_t count_by_hardware(FunctionRef<void()> work) {
  static const int counter = open_hardware_counter();
  const std::uint64_t before = read_hardware_counter(counter);
  pgaswatch_timed_region(work);
  const std::uint64_t after = read_hardware_counter(counter);
  if (after <= before)
    throw std::runtime_error(
        "the hardware counter stopped counting; set PGASWATCH_COUNTER=valgrind");
  return after - before;
}

// Returns only if there is no Valgrind.
void restart_under_valgrind(char** argv, bool with_stacks) {
  // A file in memory, so that nothing is left behind however the launch ends.
  const std::string file = std::to_string(syscall(SYS_memfd_create, "callgrind", 0));
  std::vector<std::string> words{"valgrind", "--quiet", "--vgdb=no",
                                 // Else a spinning thread can starve the one that it waits for.
                                 "--fair-sched=try", "--tool=callgrind", "--collect-atstart=no",
                                 "--toggle-collect=pgaswatch_timed_region",
                                 "--dump-after=pgaswatch_timed_region", "--combine-dumps=yes",
                                 "--callgrind-out-file=/proc/self/fd/" + file};
  if (with_stacks) {
    words.insert(words.end(), {"--separate-callers=24", "--dump-instr=yes", "--dump-line=no",
                               "--compress-strings=no", "--compress-pos=no", "--demangle=no"});
  }
  for (char** argument = argv; *argument; ++argument) words.push_back(*argument);
  words.insert(words.end(), {"--callgrind-file", file});
  std::vector<char*> arguments;
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  execvp(arguments[0], arguments.data());
}

std::uint64_t count_by_valgrind(FunctionRef<void()> work) {
  pgaswatch_timed_region(work);
  callgrind_output.clear();
  char piece[1 << 16];
  for (ssize_t size; (size = pread(callgrind_file, piece, sizeof piece, callgrind_bytes_read)) > 0;
       callgrind_bytes_read += size) {
    callgrind_output.append(piece, size);
  }
  const std::string label = "\ntotals: ";
  const std::size_t totals = callgrind_output.rfind(label);
  if (totals == std::string::npos) throw std::runtime_error("Valgrind wrote no count");
  return std::strtoull(&callgrind_output[totals + label.size()], nullptr, 10);
}

}  // namespace

void choose(const Options& options, char** argv) {
  const bool with_stacks = options.profiler == Profiler::valgrind;
  const char* const wanted = std::getenv("PGASWATCH_COUNTER");
  if (wanted && wanted != std::string("valgrind")) {
    throw UsageError("PGASWATCH_COUNTER takes only 'valgrind', not '" + std::string(wanted) + "'");
  }
  if (options.callgrind_file) {
    callgrind_file = *options.callgrind_file;
    chosen = "valgrind";
  } else if (!wanted && !with_stacks && has_hardware_counter()) {
    chosen = "hardware";
  } else {
    restart_under_valgrind(argv, with_stacks);
  }
}

const char* name() { return chosen; }

std::uint64_t count(FunctionRef<void()> work) {
  return callgrind_file < 0 ? count_by_hardware(work) : count_by_valgrind(work);
}

const std::string& latest_callgrind_output() { return callgrind_output; }

}  // namespace pgaswatch::counter
