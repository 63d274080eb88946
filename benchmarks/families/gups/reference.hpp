// What the table must hold after all updates.
//
// Where it is cheap, each rank replays the whole stream and knows every word of its share.
// Otherwise each replays only its own part, and the ranks combine what they found into the values
// of a sample of the words, and a fingerprint of all of them.
#pragma once

#include <vector>

#include "families/gups/stream.hpp"
#include "families/gups/table.hpp"

namespace pgaswatch::gups {

struct Differences {
  std::uint64_t checked_words;
  std::uint64_t wrong_words;  // scaled up to the table, if only a sample was checked
  bool fingerprint_differs;
  Word table_sum;
};

// Made and used by all ranks together.
class Reference {
 public:
  explicit Reference(const Table& table);

  Differences compare(const Word* share) const;

 private:
  bool is_sampled() const { return !fingerprint_.empty(); }
  std::uint64_t sampled_word(std::uint64_t block) const;
  void replay_whole_stream();
  void replay_own_part();

  const Table& table_;
  const std::uint64_t first_, end_;  // of this rank's share
  int log2_block_words_ = 0;         // the sample has one word of each block
  std::vector<Word> expected_;       // this rank's share, or else the whole sample
  std::vector<Word> fingerprint_;
};

}  // namespace pgaswatch::gups
