// Get, xor and put, whatever the word's locality. Each batch's futures are conjoined into one.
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
      upcxx::future<> gets = upcxx::make_future(), puts = upcxx::make_future();
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        targets[i] = table[update.owner] + update.offset;
        values[i] = update.value;
        gets = upcxx::when_all(gets, upcxx::rget(targets[i], &words[i], 1));
      }
      gets.wait();
      for (std::size_t i = 0; i < length; ++i) {
        puts = upcxx::when_all(puts, upcxx::rput(words[i] ^ values[i], targets[i]));
      }
      puts.wait();
    }
    return traffic;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
