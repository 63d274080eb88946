// One remote atomic xor per update. Each batch is waited for at once.
#include "families/gups/gups.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SegmentArrays<Word> table(share_words(session));
  const gasnet::AtomicDomain atomics(GEX_OP_XOR);

  measure(session, table.local(), Consistency::atomic, [&](Updates updates) {
    const Traffic traffic = updates.traffic(1);
    while (const std::size_t length = updates.next_batch()) {
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        gex_AD_OpNBI_U64(atomics.handle(), nullptr, update.owner,
                         table[update.owner] + update.offset, GEX_OP_XOR, update.value, 0, 0);
      }
      gex_NBI_Wait(GEX_EC_ALL, 0);
    }
    return traffic;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
