// HPC Challenge RandomAccess: xor a random stream into a table that is spread over the ranks.
//
// A variant allocates the table and hands over a loop that applies one rank's part of the stream.
#pragma once

#include "families/gups/stream.hpp"
#include "harness/variant.hpp"

namespace pgaswatch::gups {

// The benchmark's limit on the updates that a rank has in flight.
constexpr std::size_t max_in_flight = 1024;

struct Update {
  Word value;
  int owner;
  std::size_t offset;  // in the owner's share
};

// One rank's part of the stream. The rank starts somewhere inside it, and wraps round.
struct Updates {
  Word value;
  Word value_after_wrap;
  std::uint64_t remaining;
  std::uint64_t until_wrap;
  std::size_t batch;      // how many may be in flight
  std::uint64_t batches;  // enough for the rank with the most updates
  int log2_words;
  std::uint64_t ranks;
  const std::uint64_t* first_words;  // of each rank's share

  // Takes the next batch and returns its length, which is zero at the end.
  std::size_t next_batch() {
    if (until_wrap == 0) {
      value = value_after_wrap;
      until_wrap = remaining;
    }
    const std::size_t length = until_wrap < batch ? until_wrap : batch;
    until_wrap -= length;
    remaining -= length;
    return length;
  }

  // Shares are blocks, cut so that any rank count finds the owner without a division.
  Update take() {
    value = next(value);
    const std::uint64_t word = index(value);
    const int owner = static_cast<int>(word * ranks >> log2_words);
    return {value, owner, word - first_words[owner]};
  }

  std::uint64_t index(Word x) const { return x & ((Word{1} << log2_words) - 1); }

  // For a variant that makes `each` one-word operations an update.
  Traffic traffic(std::uint64_t each) const {
    return {remaining * each, remaining * each * sizeof(Word)};
  }
};

// Racy updates may lose a few words; atomic ones none.
enum class Consistency { racy, atomic };

// How many words each rank must allocate.
std::size_t share_words(const Session& session);

// `apply` returns once its updates are complete at their owners. `synchronise` reconciles the
// share with this rank's own loads and stores.
void measure(
    Session& session, Word* share, Consistency consistency, FunctionRef<Traffic(Updates)> apply,
    FunctionRef<void()> synchronise = [] {});

}  // namespace pgaswatch::gups
