// GASNet-EX's blocking RMA, its remote atomics, and a short active message with its reply.
#include "families/rma/rma.hpp"

#include <atomic>

#include "runtimes/gasnet.hpp"

namespace pgaswatch::rma {
namespace {

using Windows = SegmentArrays<Word>;
using gasnet::everyone;

// An operation on the node is inlined down to a load or a store. This emits no instruction, but
// stops the compiler from merging a loop of them into one.
void keep() { std::atomic_signal_fence(std::memory_order_seq_cst); }

void measure_transfers(Operations& operations, const Windows& windows) {
  operations.put([&](Transfer put) {
    const gex_TM_t team = everyone;
    Word* const window = windows[put.target];
    for (Word i = 0; i < put.times; ++i) {
      gex_RMA_PutBlocking(team, put.target, window, put.local, put.words * sizeof(Word), 0);
      keep();
    }
  });

  operations.get_value([&](Scalar get) {
    const gex_TM_t team = everyone;
    Word* const word = windows[get.target];
    Word sum = 0;
    for (Word i = 0; i < get.times; ++i) {
      sum += gex_RMA_GetBlockingVal(team, get.target, word, sizeof(Word), 0);
      keep();
    }
    return sum;
  });

  operations.get([&](Transfer get) {
    const gex_TM_t team = everyone;
    Word* const window = windows[get.target];
    for (Word i = 0; i < get.times; ++i) {
      gex_RMA_GetBlocking(team, get.local, get.target, window, get.words * sizeof(Word), 0);
      keep();
    }
  });

  operations.flood([&](Flood flood) {
    for (Word i = 0; i < flood.times; ++i) {
      for (std::size_t at = 0; at < flood.depth * flood.words; at += flood.words) {
        for (int peer = flood.first_target; peer < flood.first_target + flood.targets; ++peer) {
          gex_RMA_PutNBI(everyone, peer, windows[peer] + at, const_cast<Word*>(flood.source + at),
                         flood.words * sizeof(Word), GEX_EVENT_DEFER, 0);
        }
      }
      gex_NBI_Wait(GEX_EC_PUT, 0);
      keep();
    }
  });
}

void measure_fetch_add(Operations& operations, const Windows& windows) {
  const gasnet::AtomicDomain atomics(GEX_OP_FADD);
  const auto loop = [&](Scalar add) {
    Word* const word = windows[add.target];
    Word sum = 0;
    for (Word i = 0; i < add.times; ++i) sum += atomics.apply<GEX_OP_FADD>(add.target, word, 1);
    return sum;
  };
  // GASNet has one form, on which both of UPC++'s stand.
  operations.fetch_add_value(loop);
  operations.fetch_add_into_memory(loop);
}

void measure_other_atomics(Operations& operations, const Windows& windows) {
  const gasnet::AtomicDomain atomics(GEX_OP_ADD | GEX_OP_FCAS);

  operations.atomic_add([&](Scalar add) {
    Word* const word = windows[add.target];
    for (Word i = 0; i < add.times; ++i) atomics.apply<GEX_OP_ADD>(add.target, word, 1);
  });

  operations.compare_swap([&](Scalar swap) {
    Word* const word = windows[swap.target];
    Word sum = 0;
    for (Word i = 1; i <= swap.times; ++i) {
      sum += atomics.apply<GEX_OP_FCAS>(swap.target, word, i, i + 1);
    }
    return sum;
  });
}

Word* own_counter;
gex_AM_Index_t reply_handler;
Word requests, replies, sum_of_replies;

void on_request(gex_Token_t token, gex_AM_Arg_t step) {
  const Word fetched = *own_counter;
  *own_counter += step;
  ++requests;
  gex_AM_ReplyShort1(token, reply_handler, 0, fetched);
}

// An argument's 32 bits hold the count of any sample.
void on_reply(gex_Token_t, gex_AM_Arg_t fetched) {
  sum_of_replies += static_cast<std::uint32_t>(fetched);
  ++replies;
}

// The target polls in a loop of its own, since waiting in a collective would slow its replies.
void measure_active_message(Session& session, const Windows& windows) {
  own_counter = windows.local();
  reply_handler = gasnet::register_handler(on_reply, GEX_FLAG_AM_SHORT | GEX_FLAG_AM_REPLY, 1);
  const auto request =
      gasnet::register_handler(on_request, GEX_FLAG_AM_SHORT | GEX_FLAG_AM_REQUEST, 1);

  const int me = gex_TM_QueryRank(everyone);
  Operations(session, own_counter, Operations::Callers::all).rpc([=](Scalar call) {
    replies = sum_of_replies = 0;
    for (Word i = 1; i <= call.times && me == 0; ++i) {
      gex_AM_RequestShort1(everyone, call.target, request, 0, 1);
      GASNET_BLOCKUNTIL(replies == i);
    }
    if (me == call.target) GASNET_BLOCKUNTIL(requests == call.times);
    requests = 0;
    return sum_of_replies;
  });
}

void measure_strided(const Layout& layout, Operations& operations, const Windows& windows) {
  const std::size_t piece_bytes = layout.pieces[0].words * sizeof(Word);
  const std::size_t count = layout.pieces.size();
  const std::ptrdiff_t packed = piece_bytes, spread = layout.stride() * sizeof(Word);

  operations.put_pieces(layout, [&](Transfer put) {
    for (Word i = 0; i < put.times; ++i) {
      gex_VIS_StridedPutBlocking(everyone, put.target, windows[put.target], &spread, put.local,
                                 &packed, piece_bytes, &count, 1, 0);
    }
  });

  operations.put_piecewise(layout, [&](Transfer put) {
    Word* const window = windows[put.target];
    for (Word i = 0; i < put.times; ++i) {
      Word* source = put.local;
      for (const Piece& piece : layout.pieces) {
        gex_RMA_PutNBI(everyone, put.target, window + piece.offset, source, piece_bytes,
                       GEX_EVENT_DEFER, 0);
        source += piece.words;
      }
      gex_NBI_Wait(GEX_EC_PUT, 0);
      keep();
    }
  });

  operations.get_pieces(layout, [&](Transfer get) {
    for (Word i = 0; i < get.times; ++i) {
      gex_VIS_StridedGetBlocking(everyone, get.local, &packed, get.target, windows[get.target],
                                 &spread, piece_bytes, &count, 1, 0);
    }
  });
}

void measure_irregular(const Layout& layout, Operations& operations, const Windows& windows) {
  std::vector<gex_Memvec_t> remote;
  for (const Piece& piece : layout.pieces) {
    remote.push_back({windows[far_rank()] + piece.offset, piece.words * sizeof(Word)});
  }

  operations.put_pieces(layout, [&](Transfer put) {
    const gex_Memvec_t local{put.local, put.words * sizeof(Word)};
    for (Word i = 0; i < put.times; ++i) {
      gex_VIS_VectorPutBlocking(everyone, put.target, remote.size(), remote.data(), 1, &local, 0);
    }
  });

  operations.get_pieces(layout, [&](Transfer get) {
    const gex_Memvec_t local{get.local, get.words * sizeof(Word)};
    for (Word i = 0; i < get.times; ++i) {
      gex_VIS_VectorGetBlocking(everyone, 1, &local, get.target, remote.size(), remote.data(), 0);
    }
  });
}

void run(Session& session) {
  const Windows windows(window_words(session));
  Operations operations(session, windows.local());

  const auto put_words = [&](Scalar put) {
    const gex_TM_t team = everyone;
    Word* const word = windows[put.target];
    for (Word i = 1; i <= put.times; ++i) {
      gex_RMA_PutBlockingVal(team, put.target, word, i, sizeof(Word), 0);
      keep();
    }
  };
  operations.put_value(put_words);
  measure_transfers(operations, windows);
  operations.put_on_node(put_words);
  operations.store_on_node(windows.local(), windows.mapped(neighbour(session)));

  measure_fetch_add(operations, windows);
  measure_other_atomics(operations, windows);
  measure_active_message(session, windows);
  for (const Layout& layout : layouts(session)) {
    (layout.strided ? measure_strided : measure_irregular)(layout, operations, windows);
  }
}

}  // namespace

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::rma
