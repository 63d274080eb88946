// What a runtime costs besides its operations: time to start and finish, memory, and code.
//
// A variant calls these in this order, and must be its program's only one.
#pragma once

#include "harness/variant.hpp"

namespace pgaswatch::footprint {

using Word = std::uint64_t;

constexpr Word mark_of(int rank) { return 0xf007'0000'0000'f007 + rank; }

// `heap` points into this rank's shared heap, which is left out. It is null if there is none.
void measure_start(Session& session, const void* heap);

// `marks` has a word for each rank. `contact` leaves this rank's mark in its word on every rank.
// `synchronise` reconciles them with this rank's own loads and stores.
void measure_contact(
    Session& session, const void* heap, Word* marks, FunctionRef<void()> contact,
    FunctionRef<void()> synchronise = [] {});

// Round i, from 1 on, puts i into the target's first word, gets it back, fetches and increments the
// second word, and gets i back once more: by a message, if the runtime has any.
struct Rounds {
  int target;
  Word count;
};
constexpr int operations_a_round = 4;
constexpr int exercised_words = 2;

// `loop` runs on rank 0, and returns the sum of all that it got and fetched.
void measure_growth(
    Session& session, Word* words, FunctionRef<Word(Rounds)> loop,
    FunctionRef<void()> synchronise = [] {});

// Of RUNTIME/small/program.cpp. The build measures it, and writes `build_cost` into cost.hpp.
struct BuildCost {
  std::uint64_t preprocessed_bytes, compiler_bytes, object_code_bytes, program_code_bytes;
  double compile_seconds;
};

void report_build(Session& session, const BuildCost& cost);

void measure_finish(Session& session);
void finish_unsupported(Session& session, const char* reason);

}  // namespace pgaswatch::footprint
