// Barrier, broadcast and reduction on a team. Every rank runs each loop, on its own team.
#pragma once

#include "harness/variant.hpp"

namespace pgaswatch::collectives {

using Word = std::uint64_t;

// How many words each of a variant's two buffers must hold.
std::size_t buffer_words(const Session& session);

// All ranks, or those that share memory with this one.
enum class Scope { world, local };

struct Team {
  Scope scope;
  int member;  // this rank's index in it
  int members;
  Word* source;
  Word* result;
};

// The loop passes `times` barriers.
void measure_barrier(Session& session, const Team& team, FunctionRef<void(Word times)> loop);

// The loop broadcasts `source` in place, `times` over. The root is member 0, then member 1, and so
// on round the team, so that each broadcast waits for the last. A root first adds 1 to source[0].
void measure_broadcast(Session& session, const Team& team,
                       FunctionRef<void(std::size_t words, Word times)> loop);

// The loop adds 1 to source[0], and sums all members' `source` into each one's `result`, `times`
// over. It returns the sum of every result[0].
void measure_reduction(Session& session, const Team& team,
                       FunctionRef<Word(std::size_t words, Word times)> loop);

// The same, but the loop sums into member 0's `result`, and then broadcasts that.
void measure_reduce_broadcast(Session& session, const Team& team,
                              FunctionRef<Word(std::size_t words, Word times)> loop);
void reduce_broadcast_unsupported(Session& session, Scope scope, const char* reason);

// In place of all four.
void report_unsupported(Session& session, Scope scope, const char* reason);

// Collective. If every rank is alone in its local team, reports that in place of its timings.
bool has_local_team(Session& session, int members);

}  // namespace pgaswatch::collectives
