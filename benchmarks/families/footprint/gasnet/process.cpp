// What a GASNet-EX process costs.
#include "families/footprint/footprint.hpp"
#include "harness/world.hpp"
#include "runtimes/gasnet.hpp"
// Written by the build, with a type from above.
#include "cost.hpp"

namespace pgaswatch::footprint {

using gasnet::everyone;

static gex_AM_Index_t reply_handler;
static Word echoed;

static void on_request(gex_Token_t token, gex_AM_Arg_t value) {
  gex_AM_ReplyShort1(token, reply_handler, 0, value);
}

static void on_reply(gex_Token_t, gex_AM_Arg_t value) { echoed = value; }

static void run(Session& session) {
  const int me = world::rank(), ranks = world::ranks();
  const void* const heap = gasnet::segment_of(me).owners;
  measure_start(session, heap);

  const SegmentArrays<Word> words(ranks + exercised_words);
  measure_contact(session, heap, words.local(), [&] {
    for (int step = 0; step < ranks; ++step) {
      const int peer = (me + step) % ranks;
      gex_RMA_PutBlockingVal(everyone, peer, words[peer] + me, mark_of(me), sizeof(Word), 0);
    }
  });

  const gasnet::AtomicDomain atomics(GEX_OP_FADD);
  reply_handler = gasnet::register_handler(on_reply, GEX_FLAG_AM_SHORT | GEX_FLAG_AM_REPLY, 1);
  const auto request =
      gasnet::register_handler(on_request, GEX_FLAG_AM_SHORT | GEX_FLAG_AM_REQUEST, 1);
  measure_growth(session, words.local() + ranks, [&](Rounds rounds) {
    Word* const word = words[rounds.target] + ranks;
    Word sum = 0;
    for (Word i = 1; i <= rounds.count; ++i) {
      gex_RMA_PutBlockingVal(everyone, rounds.target, word, i, sizeof(Word), 0);
      sum += gex_RMA_GetBlockingVal(everyone, rounds.target, word, sizeof(Word), 0);
      sum += atomics.apply<GEX_OP_FADD>(rounds.target, word + 1, 1);
      echoed = 0;
      gex_AM_RequestShort1(everyone, rounds.target, request, 0, i);
      GASNET_BLOCKUNTIL(echoed != 0);
      sum += echoed;
    }
    return sum;
  });

  report_build(session, build_cost);
  finish_unsupported(session, "GASNet finishes only as the process exits");
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::footprint
