// One remote atomic xor per update. A promise counts each batch's operations.
#include "families/gups/gups.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SharedArrays<Word> table(share_words(session));
  upcxx::atomic_domain<Word> atomics({upcxx::atomic_op::bit_xor});

  measure(session, table.local(), Consistency::atomic, [&](Updates updates) {
    const Traffic traffic = updates.traffic(1);
    while (const std::size_t length = updates.next_batch()) {
      upcxx::promise<> batch;
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        atomics.bit_xor(table[update.owner] + update.offset, update.value,
                        std::memory_order_relaxed, upcxx::operation_cx::as_promise(batch));
      }
      batch.finalize().wait();
    }
    return traffic;
  });
  atomics.destroy();
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
