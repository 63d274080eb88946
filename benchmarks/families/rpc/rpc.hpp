// Remote procedure calls: rank 0 makes them, to itself or to the last rank.
#pragma once

#include <vector>

#include "harness/variant.hpp"

namespace pgaswatch::rpc {

using Word = std::uint64_t;

enum class Call { rpc, rpc_ff };
enum class Argument { trivial, custom, vector, view };
enum class Target { self, peer };

// One series. A round makes `window` calls, and then waits until the target has run them all.
struct Case {
  Call call;
  Argument argument;
  Target target;
  std::size_t bytes;
  int window;
};

std::vector<Case> cases(const Session& session);

// The argument of every call in a case.
std::vector<Word> payload(const Case& shape);

// What the calls of one sample left on their target.
struct Inbox {
  std::uint64_t calls = 0;
  Word sum_of_ends = 0;
  std::vector<Word> first_payload;
  int window = 1;
  int left_in_round = 1;

  // Only the first payload is read in full, so that the time is the runtime's.
  void receive(const Word* words, std::size_t count) {
    if (calls++ == 0) first_payload.assign(words, words + count);
    if (count > 0) sum_of_ends += words[0] + words[count - 1];
  }

  // Counts one call towards its round, and returns whether it was the last.
  bool ends_round() {
    if (--left_in_round > 0) return false;
    left_in_round = window;
    return true;
  }
};

extern Inbox inbox;

// Collective. `loop` is called once per sample, on rank 0. Each call must pass its argument to
// `inbox.receive`.
void measure(Session& session, const Case& shape,
             FunctionRef<void(int target, std::uint64_t rounds)> loop);

}  // namespace pgaswatch::rpc
