// Gets a batch of words, xors them, and puts them back.
#include "families/gups/gups.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SymmetricArray<Word> share(share_words(session));
  long* const table = reinterpret_cast<long*>(share.data());

  measure(session, share.data(), Consistency::racy, [=](Updates updates) {
    const Traffic traffic = updates.traffic(2);
    Update batch[max_in_flight];
    Word words[max_in_flight];
    while (const std::size_t length = updates.next_batch()) {
      for (std::size_t i = 0; i < length; ++i) {
        batch[i] = updates.take();
        shmem_getmem_nbi(&words[i], table + batch[i].offset, sizeof(Word), batch[i].owner);
      }
      shmem_quiet();
      for (std::size_t i = 0; i < length; ++i) {
        shmem_long_p(table + batch[i].offset, words[i] ^ batch[i].value, batch[i].owner);
      }
      shmem_quiet();
    }
    return traffic;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
