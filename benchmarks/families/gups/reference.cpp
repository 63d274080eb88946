#include "families/gups/reference.hpp"

#include <numeric>
#include <stdexcept>

#include "harness/scramble.hpp"

namespace pgaswatch::gups {
namespace {

// Within either limit, the whole stream is at most 8 times a rank's part, or a few milliseconds.
constexpr int most_ranks_for_whole_stream = 8;
constexpr std::uint64_t most_updates_for_whole_stream = 1 << 22;

constexpr int log2_sampled_words = 16;
constexpr std::size_t fingerprint_words = 256;

// Linear in `value`, so that it makes no difference whether updates are xored before or after it.
void add_to_fingerprint(std::vector<Word>& fingerprint, std::uint64_t word, Word value) {
  const std::uint64_t random = scramble(word);
  const unsigned turn = random >> 58;
  fingerprint[random % fingerprint_words] ^= value << turn | value >> (-turn & 63);
}

// The harness can only add. A sum's lowest bit is the xor, so each pass takes bits that lie too far
// apart for one's carries to reach the next.
void xor_over_ranks(std::vector<Word>& values) {
  int spacing = 1;
  while (world::ranks() >> spacing) ++spacing;
  Word mask = 0;
  for (int bit = 0; bit < 64; bit += spacing) mask |= Word{1} << bit;
  std::vector<Word> sums(values.size());
  for (int pass = 0; pass < spacing; ++pass, mask <<= 1) {
    for (std::size_t i = 0; i < values.size(); ++i) sums[i] = values[i] & mask;
    world::sum_each(sums.data(), sums.size());
    for (std::size_t i = 0; i < values.size(); ++i) values[i] ^= (values[i] ^ sums[i]) & mask;
  }
}

}  // namespace

Reference::Reference(const Table& table)
    : table_(table),
      first_(table.first_word(world::rank())),
      end_(table.first_word(world::rank() + 1)) {
  const bool is_cheap = world::ranks() <= most_ranks_for_whole_stream ||
                        table.updates() <= most_updates_for_whole_stream;
  is_cheap ? replay_whole_stream() : replay_own_part();
}

void Reference::replay_whole_stream() {
  expected_.resize(end_ - first_);
  std::iota(expected_.begin(), expected_.end(), first_);
  Word value = 1;
  for (std::uint64_t i = 0; i < table_.updates(); ++i) {
    value = next(value);
    const std::uint64_t offset = (value & (table_.words() - 1)) - first_;
    if (offset < expected_.size()) expected_[offset] ^= value;
  }
}

void Reference::replay_own_part() {
  log2_block_words_ = table_.log2_words - log2_sampled_words;
  expected_.resize(std::size_t{1} << log2_sampled_words);
  fingerprint_.resize(fingerprint_words);
  Word value = stream_after(updates_per_word * first_);
  for (std::uint64_t left = updates_per_word * (end_ - first_); left > 0; --left) {
    value = next(value);
    const std::uint64_t word = value & (table_.words() - 1), block = word >> log2_block_words_;
    add_to_fingerprint(fingerprint_, word, value);
    if (word == sampled_word(block)) expected_[block] ^= value;
  }
  // Each part ends where the next begins, so the reference does not rest on the jump ahead.
  if (value != stream_after(updates_per_word * end_)) {
    throw std::logic_error("the jump ahead disagrees with the stream");
  }
  xor_over_ranks(expected_);
  xor_over_ranks(fingerprint_);
  for (std::size_t block = 0; block < expected_.size(); ++block) {
    expected_[block] ^= sampled_word(block);
  }
}

// Not the block's first: the stream favours indices with few set bits.
std::uint64_t Reference::sampled_word(std::uint64_t block) const {
  const std::uint64_t within = scramble(~block) & ((Word{1} << log2_block_words_) - 1);
  return block << log2_block_words_ | within;
}

Differences Reference::compare(const Word* share) const {
  std::uint64_t totals[3] = {};
  auto& [checked, wrong, sum] = totals;
  std::vector<Word> fingerprint(fingerprint_.size());
  for (std::uint64_t word = first_; word < end_; ++word) {
    const Word value = share[word - first_];
    sum += value;
    if (!is_sampled()) {
      ++checked;
      wrong += value != expected_[word - first_];
      continue;
    }
    add_to_fingerprint(fingerprint, word, value ^ word);
    if (const std::uint64_t block = word >> log2_block_words_; word == sampled_word(block)) {
      ++checked;
      wrong += value != expected_[block];
    }
  }
  world::sum_each(totals, 3);
  if (is_sampled()) xor_over_ranks(fingerprint);
  return {checked, wrong << log2_block_words_, fingerprint != fingerprint_, sum};
}

}  // namespace pgaswatch::gups
