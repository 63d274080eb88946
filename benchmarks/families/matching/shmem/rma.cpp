// One put per note.
#include "families/matching/matching.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::matching {

// Two sets, since a PE may start the next sum while another is still in this one.
static struct {
  long own, total;
  long work[SHMEM_REDUCE_MIN_WRKDATA_SIZE + 1];
  long sync[SHMEM_REDUCE_SYNC_SIZE];
} sums[2];

static void run(Session& session) {
  for (auto& sum : sums) {
    for (long& word : sum.sync) word = SHMEM_SYNC_VALUE;
  }
  for_each_graph(session, [](Problem& problem) {
    const SymmetricArray<Note> inbox(inbox_notes(problem));
    measure(problem, inbox.data(), Grain::note, [&](const Round& round) {
      for (const Link& link : round) {
        for (Note number = link.delivered; number < link.written; ++number) {
          shmem_putmem_nbi(inbox.data() + link.note_there(number),
                           round.outbox + link.note_here(number), sizeof(Note), link.rank);
        }
        shmem_putmem_nbi(inbox.data() + link.there + round.parity, &link.written, sizeof(Note),
                         link.rank);
      }
      shmem_quiet();
      enter(round.clock, Phase::sync);
      auto& sum = sums[round.parity];
      sum.own = round.notes;
      shmem_long_sum_to_all(&sum.total, &sum.own, 1, 0, 0, shmem_n_pes(), sum.work, sum.sync);
      return sum.total;
    });
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::matching
