// What a UPC++ process costs.
#include "families/footprint/footprint.hpp"
#include "harness/world.hpp"
#include "runtimes/upcxx.hpp"
// Written by the build, with a type from above.
#include "cost.hpp"

namespace pgaswatch::footprint {

static void run(Session& session) {
  // Not SharedArrays, which talks to every rank.
  void* const heap = upcxx::allocate(sizeof(Word));
  measure_start(session, heap);

  const int me = world::rank(), ranks = world::ranks();
  const SharedArrays<Word> words(ranks + exercised_words);
  measure_contact(session, heap, words.local(), [&] {
    for (int step = 0; step < ranks; ++step) {
      upcxx::rput(mark_of(me), words[(me + step) % ranks] + me).wait();
    }
  });

  upcxx::atomic_domain<Word> atomics({upcxx::atomic_op::fetch_add});
  measure_growth(session, words.local() + ranks, [&](Rounds rounds) {
    const auto word = words[rounds.target] + ranks;
    const auto echo = [](Word value) {
      return value;
    };
    Word sum = 0;
    for (Word i = 1; i <= rounds.count; ++i) {
      upcxx::rput(i, word).wait();
      sum += upcxx::rget(word).wait();
      sum += atomics.fetch_add(word + 1, 1, std::memory_order_relaxed).wait();
      sum += upcxx::rpc(rounds.target, echo, i).wait();
    }
    return sum;
  });
  atomics.destroy();
  upcxx::deallocate(heap);

  report_build(session, build_cost);
  measure_finish(session);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::footprint
