// What an OpenSHMEM process costs.
#include "families/footprint/footprint.hpp"
#include "harness/world.hpp"
#include "runtimes/shmem.hpp"
// Written by the build, with a type from above.
#include "cost.hpp"

namespace pgaswatch::footprint {

static void run(Session& session) {
  const int me = world::rank(), ranks = world::ranks();
  const SymmetricArray<Word> array(ranks + exercised_words);
  Word* const words = array.data();
  measure_start(session, words);

  measure_contact(session, words, words, [=] {
    const Word mark = mark_of(me);
    for (int step = 0; step < ranks; ++step) {
      shmem_putmem(words + me, &mark, sizeof mark, (me + step) % ranks);
    }
    shmem_quiet();
  });

  measure_growth(session, words + ranks, [=](Rounds rounds) {
    long* const word = reinterpret_cast<long*>(words + ranks);
    Word sum = 0, got = 0;
    for (Word i = 1; i <= rounds.count; ++i) {
      shmem_long_p(word, i, rounds.target);
      shmem_quiet();
      sum += shmem_long_g(word, rounds.target);
      sum += shmem_long_atomic_fetch_add(word + 1, 1, rounds.target);
      shmem_getmem(&got, word, sizeof got, rounds.target);
      sum += got;
    }
    return sum;
  });

  report_build(session, build_cost);
  measure_finish(session);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::footprint
