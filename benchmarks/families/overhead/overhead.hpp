// The cost of single calls that move no data between ranks. Every rank makes them.
#pragma once

#include "harness/variant.hpp"

namespace pgaswatch::overhead {

using Word = std::uint64_t;

constexpr std::size_t allocated_bytes = 64;

// Emits no instruction, but the compiler must assume that it reads and changes `value`. So it can
// neither delete the call that made the value, nor move a call that uses it out of a loop.
template <class T>
inline void keep(T& value) {
  asm volatile("" : : "r"(&value) : "memory");
}

// What a rank stores in its shared word, so that a pointer to the wrong rank's shows.
constexpr Word mark_of(int rank) { return 1000 + rank; }

// Collective. The loop counts i from 1 to `times`, and returns the sum of each i that came through
// the operation, or for which the operation gave the right answer.
void measure(Session& session, const char* operation, FunctionRef<Word(Word times)> loop);

void report_unsupported(Session& session, const char* operation, const char* reason);

}  // namespace pgaswatch::overhead
