// Single operations: rank 0 issues them, and the other ranks are its targets.
//
// A variant hands over one loop for each operation that its runtime has. The family chooses sizes,
// targets and patterns, and checks what arrived. A loop is called once per sample, on rank 0.
#pragma once

#include "families/rma/layouts.hpp"
#include "harness/variant.hpp"

namespace pgaswatch::rma {

using Word = std::uint64_t;

// One word, the first of the target's window, `times` over. Each operation is waited for.
struct Scalar {
  int target;
  std::uint64_t times;
};

// Between `local` and the start of the target's window, `times` over. Each is waited for.
struct Transfer {
  int target;
  Word* local;
  std::size_t words;
  std::uint64_t times;
};

// `times` rounds. A round puts `depth` messages to each target and then waits for them all.
// Message m goes from source + m * words to the same offset in the window.
struct Flood {
  int first_target;
  int targets;
  const Word* source;
  std::size_t words;
  int depth;
  std::uint64_t times;
};

// How many words each rank must expose.
std::size_t window_words(const Session& session);

// The usual target. With ranks placed in blocks, it is on another node whenever there is one.
int far_rank();

// Another rank on rank 0's node, or else rank 0 itself.
int neighbour(const Session& session);

class Operations {
 public:
  // Who runs the loops. With `all`, a loop must work out its own rank's part.
  enum class Callers { origin, all };

  // `synchronise` reconciles the window with this rank's own loads and stores.
  Operations(Session& session, Word* window, Callers callers = Callers::origin,
             const FunctionRef<void()>* synchronise = nullptr)
      : session_(session), window_(window), callers_(callers), synchronise_(synchronise) {}

  // The loop puts 1, 2, ... times.
  void put_value(FunctionRef<void(Scalar)> loop);
  void put_on_node(FunctionRef<void(Scalar)> loop);
  // `neighbours` is where rank 0 sees the word that its neighbour sees at `own`, or null.
  void store_on_node(Word* own, Word* neighbours);

  // The loop returns the sum of what it got.
  void get_value(FunctionRef<Word(Scalar)> loop);

  // The loop adds 1 each time, and returns the sum of what it fetched.
  void fetch_add_value(FunctionRef<Word(Scalar)> loop);
  void fetch_add_into_memory(FunctionRef<Word(Scalar)> loop);
  void fetch_add_into_memory_unsupported(const char* reason);
  void rpc(FunctionRef<Word(Scalar)> loop);

  // The loop swaps i + 1 for i, from i = 1 on, and returns the sum of what it fetched.
  void compare_swap(FunctionRef<Word(Scalar)> loop);
  // The loop adds 1 each time, and fetches nothing.
  void atomic_add(FunctionRef<void(Scalar)> loop);

  void put(FunctionRef<void(Transfer)> loop);
  void get(FunctionRef<void(Transfer)> loop);
  void flood(FunctionRef<void(Flood)> loop);

  // The loop moves the layout's pieces in one call.
  void put_pieces(const Layout& layout, FunctionRef<void(Transfer)> loop);
  void get_pieces(const Layout& layout, FunctionRef<void(Transfer)> loop);
  // The loop starts a put for each piece, and then waits for them all.
  void put_piecewise(const Layout& layout, FunctionRef<void(Transfer)> loop);

 private:
  struct Trial;

  void measure(const Trial& trial);
  void measure_puts(Trial trial, int target, Word* word, FunctionRef<void(Scalar)> loop);
  void measure_gets(Trial trial, std::size_t words, FunctionRef<void(Transfer)> loop);
  void measure_spread(Trial trial, const Layout& layout, FunctionRef<void(Transfer)> loop);
  void measure_counter(Trial trial, FunctionRef<Word(Scalar)> loop);

  Session& session_;
  Word* window_;
  Callers callers_;
  const FunctionRef<void()>* synchronise_;
};

}  // namespace pgaswatch::rma
