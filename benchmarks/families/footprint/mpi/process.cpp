// What an MPI process costs. It meets its peers by messages, for which MPI keeps its buffers.
#include <vector>

#include "families/footprint/footprint.hpp"
#include "harness/world.hpp"
#include "runtimes/mpi.hpp"
// Written by the build, with a type from above.
#include "cost.hpp"

namespace pgaswatch::footprint {

static void exercise(Session& session) {
  const PassiveWindow<Word> memory(exercised_words);
  const MPI_Win window = memory.handle();
  const auto loop = [=](Rounds rounds) {
    const Word one = 1;
    Word sum = 0, got = 0, fetched = 0, echoed = 0;
    for (Word i = 1; i <= rounds.count; ++i) {
      MPI_Put(&i, 1, MPI_UINT64_T, rounds.target, 0, 1, MPI_UINT64_T, window);
      MPI_Win_flush(rounds.target, window);
      MPI_Get(&got, 1, MPI_UINT64_T, rounds.target, 0, 1, MPI_UINT64_T, window);
      MPI_Fetch_and_op(&one, &fetched, MPI_UINT64_T, rounds.target, 1, MPI_SUM, window);
      MPI_Win_flush(rounds.target, window);
      // To itself, since the target only waits.
      MPI_Sendrecv(&i, 1, MPI_UINT64_T, 0, 0, &echoed, 1, MPI_UINT64_T, 0, 0, MPI_COMM_WORLD,
                   MPI_STATUS_IGNORE);
      sum += got + fetched + echoed;
    }
    return sum;
  };
  measure_growth(session, memory.data(), loop, [=] { MPI_Win_sync(window); });
}

static void run(Session& session) {
  measure_start(session, nullptr);

  const int me = world::rank(), ranks = world::ranks();
  std::vector<Word> marks(ranks);
  measure_contact(session, nullptr, marks.data(), [&] {
    const Word mark = mark_of(me);
    for (int step = 0; step < ranks; ++step) {
      const int to = (me + step) % ranks, from = (me + ranks - step) % ranks;
      MPI_Sendrecv(&mark, 1, MPI_UINT64_T, to, 0, &marks[from], 1, MPI_UINT64_T, from, 0,
                   MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    }
  });

  exercise(session);
  report_build(session, build_cost);
  measure_finish(session);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::footprint
