// Communication beside computation, from rank 0 to the last rank.
#pragma once

#include "harness/variant.hpp"

namespace pgaswatch::overlap {

using Word = std::uint64_t;

// Between `local` and the start of the target's window. The variant starts it, calls `meanwhile`,
// which does not enter the runtime, and then waits until it is complete at both ends.
struct Transfer {
  int target;
  Word* local;
  std::size_t words;
  FunctionRef<void()> meanwhile;
};

struct Operations {
  FunctionRef<void(const Transfer&)> put;
  FunctionRef<void(const Transfer&)> get;
  // Adds 1 to the first word of the target's window, and waits for what was there.
  FunctionRef<Word(int target)> fetch_add;
  // Puts 1 into this word of the target's window, and waits for that.
  FunctionRef<void(int target, std::size_t word)> raise;
  // Lets the runtime serve what others have aimed at this rank, and does not block.
  FunctionRef<void()> progress;
};

// How many words each rank must expose.
std::size_t window_words(const Session& session);

// `synchronise` reconciles the window with this rank's own loads and stores.
void measure(
    Session& session, Word* window, const Operations& operations,
    FunctionRef<void()> synchronise = [] {});

}  // namespace pgaswatch::overlap
