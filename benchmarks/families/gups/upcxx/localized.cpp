// Updates a word in place when it is within reach, and by get, xor and put when it is not.
#include "families/gups/gups.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const SharedArrays<Word> table(share_words(session));

  measure(session, table.local(), Consistency::racy, [&](Updates updates) {
    std::uint64_t messages = 0;
    upcxx::global_ptr<Word> targets[max_in_flight];
    Word values[max_in_flight], words[max_in_flight];
    while (const std::size_t length = updates.next_batch()) {
      std::size_t remote = 0;
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        const auto target = table[update.owner] + update.offset;
        if (target.is_local()) {
          *target.local() ^= update.value;
        } else {
          targets[remote] = target;
          values[remote++] = update.value;
        }
      }
      if (remote == 0) continue;
      upcxx::promise<> gets, puts;
      for (std::size_t i = 0; i < remote; ++i) {
        upcxx::rget(targets[i], &words[i], 1, upcxx::operation_cx::as_promise(gets));
      }
      gets.finalize().wait();
      for (std::size_t i = 0; i < remote; ++i) {
        upcxx::rput(words[i] ^ values[i], targets[i], upcxx::operation_cx::as_promise(puts));
      }
      puts.finalize().wait();
      messages += 2 * remote;
    }
    return Traffic{messages, messages * sizeof(Word)};
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
