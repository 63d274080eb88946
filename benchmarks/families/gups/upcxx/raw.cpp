// Plain C++ through pointers to every rank's share: the upper bound on one node.
#include "families/gups/gups.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::gups {

// Finding an owner takes so many instructions that a core alone would overlap few cache misses.
constexpr int look_ahead = 32;

static void run(Session& session) {
  if (upcxx::local_team().rank_n() != upcxx::rank_n()) {
    unsupported("raw updates need all ranks to share memory");
  }
  const SharedArrays<Word> table(share_words(session));
  std::vector<Word*> shares;
  for (int rank = 0; rank < upcxx::rank_n(); ++rank) shares.push_back(table[rank].local());

  measure(session, table.local(), Consistency::racy, [shares = shares.data()](Updates updates) {
    updates.batch = updates.remaining;  // nothing is ever in flight
    while (const std::size_t length = updates.next_batch()) {
      Updates ahead = updates;
      for (int i = 0; i < look_ahead; ++i) ahead.take();
      for (std::size_t i = 0; i < length; ++i) {
        const Update coming = ahead.take();
        __builtin_prefetch(shares[coming.owner] + coming.offset, 1);
        const Update update = updates.take();
        shares[update.owner][update.offset] ^= update.value;
      }
    }
    return Traffic{};
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
