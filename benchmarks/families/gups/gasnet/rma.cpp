// Gets a batch of words, xors them, and puts them back.
#include "families/gups/gups.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SegmentArrays<Word> table(share_words(session));

  measure(session, table.local(), Consistency::racy, [&](Updates updates) {
    const Traffic traffic = updates.traffic(2);
    Update batch[max_in_flight];
    Word words[max_in_flight];
    while (const std::size_t length = updates.next_batch()) {
      for (std::size_t i = 0; i < length; ++i) {
        const Update& update = batch[i] = updates.take();
        gex_RMA_GetNBI(gasnet::everyone, &words[i], update.owner,
                       table[update.owner] + update.offset, sizeof(Word), 0);
      }
      gex_NBI_Wait(GEX_EC_GET, 0);
      for (std::size_t i = 0; i < length; ++i) {
        const Update& update = batch[i];
        gex_RMA_PutNBIVal(gasnet::everyone, update.owner, table[update.owner] + update.offset,
                          words[i] ^ update.value, sizeof(Word), 0);
      }
      gex_NBI_Wait(GEX_EC_PUT, 0);
    }
    return traffic;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
