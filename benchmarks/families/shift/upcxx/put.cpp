// One signalling put per side, into the neighbour's inbox.
#include "families/shift/upcxx/ring.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  const SharedArrays<Word> heaps(heap_words(session));

  measure(session, heaps.local(), [&](Domain& domain) {
    while (any_leavers(domain, 0)) {
      const auto places = reserve_places(domain);
      const Message messages[] = {domain.pack(left, places[left]),
                                  domain.pack(right, places[right])};
      upcxx::promise<> sent;
      for (const Side side : sides) {
        const Message& message = messages[side];
        upcxx::rput(message.source, heaps[domain.neighbour(side)] + message.target, message.words,
                    upcxx::source_cx::as_promise(sent) | upcxx::remote_cx::as_rpc(note_signal));
      }
      sent.finalize().wait();
      upcxx::discharge();  // otherwise a signal could wait here while this rank unpacks
      domain.unpack(await_signals());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
