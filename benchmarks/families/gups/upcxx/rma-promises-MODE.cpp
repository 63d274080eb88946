// Get, xor and put, whatever the word's locality. A promise counts each batch's operations.
#include "families/gups/gups.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SharedArrays<Word> table(share_words(session));

  measure(session, table.local(), Consistency::racy, [&](Updates updates) {
    const Traffic traffic = updates.traffic(2);
    upcxx::global_ptr<Word> targets[max_in_flight];
    Word values[max_in_flight], words[max_in_flight];
    while (const std::size_t length = updates.next_batch()) {
      upcxx::promise<> gets, puts;
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        targets[i] = table[update.owner] + update.offset;
        values[i] = update.value;
        upcxx::rget(targets[i], &words[i], 1, upcxx::operation_cx::as_promise(gets));
      }
      gets.finalize().wait();
      for (std::size_t i = 0; i < length; ++i) {
        upcxx::rput(words[i] ^ values[i], targets[i], upcxx::operation_cx::as_promise(puts));
      }
      puts.finalize().wait();
    }
    return traffic;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
