// What the harness needs from a runtime. Each file in runtimes/ implements it.
// None of it belongs in a timed loop.
#pragma once

#include <cstddef>
#include <cstdint>

namespace pgaswatch::world {

// Set before `main` by a family whose ranks have threads. Others do not ask the runtime to allow
// threads, since it may then take locks.
inline bool has_threads = false;
// Likewise, if they call the runtime at the same time.
inline bool threads_call = false;

void start(int& argc, char**& argv);
void stop();

int rank();
int ranks();

// Collective. A rank that waits in one of these serves the operations that others aim at it.
void barrier();
void sum_each(std::uint64_t* values, std::size_t count);  // modulo 2^64
void max_each(double* values, std::size_t count);

inline std::uint64_t sum(std::uint64_t value) {
  sum_each(&value, 1);
  return value;
}

inline double max(double value) {
  max_each(&value, 1);
  return value;
}

}  // namespace pgaswatch::world
