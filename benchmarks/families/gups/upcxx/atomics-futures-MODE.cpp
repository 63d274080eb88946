// One remote atomic xor per update. Each batch's futures are conjoined into one.
#include "families/gups/gups.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SharedArrays<Word> table(share_words(session));
  upcxx::atomic_domain<Word> atomics({upcxx::atomic_op::bit_xor});

  measure(session, table.local(), Consistency::atomic, [&](Updates updates) {
    const Traffic traffic = updates.traffic(1);
    while (const std::size_t length = updates.next_batch()) {
      upcxx::future<> batch = upcxx::make_future();
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        const auto target = table[update.owner] + update.offset;
        batch = upcxx::when_all(batch,
                                atomics.bit_xor(target, update.value, std::memory_order_relaxed));
      }
      batch.wait();
    }
    return traffic;
  });
  atomics.destroy();
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
