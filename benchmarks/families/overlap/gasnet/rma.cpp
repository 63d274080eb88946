// GASNet-EX's non-blocking put and get, whose events are waited for after the computation.
#include "families/overlap/overlap.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::overlap {

static void run(Session& session) {
  using gasnet::everyone;
  const SegmentArrays<Word> windows(window_words(session));
  const gasnet::AtomicDomain atomics(GEX_OP_FADD);

  const auto put = [&](const Transfer& transfer) {
    const gex_Event_t done =
        gex_RMA_PutNB(everyone, transfer.target, windows[transfer.target], transfer.local,
                      transfer.words * sizeof(Word), GEX_EVENT_DEFER, 0);
    transfer.meanwhile();
    gex_Event_Wait(done);
  };
  const auto get = [&](const Transfer& transfer) {
    const gex_Event_t done =
        gex_RMA_GetNB(everyone, transfer.local, transfer.target, windows[transfer.target],
                      transfer.words * sizeof(Word), 0);
    transfer.meanwhile();
    gex_Event_Wait(done);
  };
  const auto fetch_add = [&](int target) {
    return atomics.apply<GEX_OP_FADD>(target, windows[target], 1);
  };
  const auto raise = [&](int target, std::size_t word) {
    gex_RMA_PutBlockingVal(everyone, target, windows[target] + word, 1, sizeof(Word), 0);
  };
  const auto progress = [] {
    gasnet_AMPoll();
  };
  measure(session, windows.local(), {put, get, fetch_add, raise, progress});
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overlap
