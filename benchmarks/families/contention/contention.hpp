// Operations in which the ranks get in each other's way. Every rank runs each loop.
#pragma once

#include "harness/variant.hpp"

namespace pgaswatch::contention {

using Word = std::uint64_t;

// Whose window holds the counter, and takes the incast.
constexpr int hub = 0;

// Blocks of `words`, `times` over. Rank r's block lands at r * words in its target's window.
struct Blocks {
  const Word* source;
  std::size_t words;
  std::uint64_t times;
};

// One message, to the start of the target's window. `number` counts from 1 in each sample.
struct Signalled {
  int target;
  const Word* source;
  std::size_t words;
  Word number;
};

// How many words each rank must expose.
std::size_t window_words(const Session& session);

class Operations {
 public:
  // `synchronise` reconciles the window with this rank's own loads and stores.
  Operations(Session& session, Word* window, const FunctionRef<void()>* synchronise = nullptr)
      : session_(session), window_(window), synchronise_(synchronise) {}

  // The loop adds 1 to the hub's first word, `times` over, and returns the sum of what it fetched.
  void atomic(FunctionRef<Word(Word times)> loop);
  // The same, by a get and a put under one lock.
  void lock(FunctionRef<Word(Word times)> loop);
  void lock_unsupported(const char* reason);

  // The loop puts its one block to the hub, and waits for each. The hub runs it only when alone.
  void incast(FunctionRef<void(Blocks)> loop);
  // The loop sends block r of `source` to rank r. A repetition ends when all blocks have landed.
  // `outbox` has room for the source, which is as large as the window.
  void all_to_all(Word* outbox, FunctionRef<void(Blocks)> loop);

  // `send` puts a message, and then sets the target's `signal` to its number. `await` returns
  // once this rank's own has that number.
  void put_signal(Word& signal, FunctionRef<void(Signalled)> send, FunctionRef<void(Word)> await);
  void put_signal_unsupported(const char* reason);

 private:
  struct Trial;

  void measure(const Trial& trial);
  void measure_counter(const char* metric, Traffic traffic, FunctionRef<Word(Word times)> loop);

  Session& session_;
  Word* window_;
  const FunctionRef<void()>* synchronise_;
};

}  // namespace pgaswatch::contention
