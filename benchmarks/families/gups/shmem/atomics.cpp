// One remote atomic xor per update.
#include "families/gups/gups.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SymmetricArray<unsigned long> share(share_words(session));
  unsigned long* const table = share.data();

  measure(session, table, Consistency::atomic, [=](Updates updates) {
    const Traffic traffic = updates.traffic(1);
    while (const std::size_t length = updates.next_batch()) {
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        shmem_ulong_atomic_xor(table + update.offset, update.value, update.owner);
      }
      shmem_quiet();
    }
    return traffic;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
