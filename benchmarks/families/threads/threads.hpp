// The rate of small puts from the threads of rank 0 to the last rank.
//
// Each variant is built twice: `multiple` in the runtime's thread-safe mode, and `single` without.
#pragma once

#include "harness/variant.hpp"
#include "harness/world.hpp"

namespace pgaswatch::threads {

using Word = std::uint64_t;

constexpr std::size_t window = 64;

// One thread's part. A round puts each of the `window` words of `source` by itself, to the
// target's words from `offset` on, and then waits for them all.
struct Stream {
  int thread;
  int target;
  const Word* source;
  std::size_t offset;
  std::uint64_t rounds;
};

#ifdef PGASWATCH_THREAD_SAFE
[[gnu::constructor]] static void choose_mode() { world::threads_call = PGASWATCH_THREAD_SAFE; }
#endif

// Collective. The most threads that will run a loop at once.
int most_threads(const Session& session);

// `words` has `window` for each of the most threads. Thread 0 is the main one. `synchronise`
// reconciles the words with this rank's own loads and stores.
void measure(
    Session& session, Word* words, FunctionRef<void(Stream)> loop,
    FunctionRef<void()> synchronise = [] {});

void report_unsupported(Session& session, const char* reason);

}  // namespace pgaswatch::threads
