// One put per note, also to a rank on the same node: that is what eager completion makes cheaper.
#include "families/matching/matching.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::matching {

static void run(Session& session) {
  for_each_graph(session, [](Problem& problem) {
    const SharedArrays<Note> inboxes(inbox_notes(problem));
    measure(problem, inboxes.local(), Grain::note, [&](const Round& round) {
      upcxx::promise<> landed;
      for (const Link& link : round) {
        const upcxx::global_ptr<Note> inbox = inboxes[link.rank];
        for (Note number = link.delivered; number < link.written; ++number) {
          upcxx::rput(round.outbox[link.note_here(number)], inbox + link.note_there(number),
                      upcxx::operation_cx::as_promise(landed));
        }
        upcxx::rput(link.written, inbox + link.there + round.parity,
                    upcxx::operation_cx::as_promise(landed));
      }
      landed.finalize().wait();
      enter(round.clock, Phase::sync);
      return upcxx::reduce_all(round.notes, upcxx::op_fast_add).wait();
    });
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::matching
