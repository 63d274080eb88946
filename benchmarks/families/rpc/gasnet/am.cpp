// GASNet-EX's active messages, which carry bytes and serialize nothing. A payload goes in a medium
// message if it fits, else in a long one, else by a put that a short one announces.
#include <algorithm>

#include "families/rpc/rpc.hpp"
#include "runtimes/gasnet.hpp"

namespace pgaswatch::rpc {
namespace {

using gasnet::everyone;

gex_AM_Index_t payload_handler, announcement_handler, reply_handler;
Word* own_landing;
bool replies_to_each;
std::uint64_t replies;

void on_payload(gex_Token_t token, void* words, std::size_t bytes) {
  inbox.receive(static_cast<const Word*>(words), bytes / sizeof(Word));
  if (replies_to_each || inbox.ends_round()) gex_AM_ReplyShort0(token, reply_handler, 0);
}

void on_announcement(gex_Token_t token, gex_AM_Arg_t offset, gex_AM_Arg_t bytes) {
  on_payload(token, own_landing + offset, bytes);
}

void on_reply(gex_Token_t) { ++replies; }

// `send` makes the call that has this place in its round.
template <class Send>
void make_rounds(const Case& shape, std::uint64_t rounds, Send send) {
  const int window = shape.window;
  const std::uint64_t replies_a_round = replies_to_each ? window : 1;
  replies = 0;
  for (std::uint64_t round = 1; round <= rounds; ++round) {
    for (int place = 0; place < window; ++place) send(place);
    GASNET_BLOCKUNTIL(replies == round * replies_a_round);
  }
}

void measure_case(Session& session, const Case& shape, const SegmentArrays<Word>& landings) {
  std::vector<Word> argument = payload(shape);
  Word* const source = argument.data();
  const std::size_t bytes = shape.bytes, words = argument.size();
  replies_to_each = shape.call == Call::rpc;

  measure(session, shape, [&](int target, std::uint64_t rounds) {
    Word* const landing = landings[target];
    if (bytes <= gex_AM_MaxRequestMedium(everyone, target, GEX_EVENT_NOW, 0, 0)) {
      make_rounds(shape, rounds, [=](int) {
        gex_AM_RequestMedium0(everyone, target, payload_handler, source, bytes, GEX_EVENT_NOW, 0);
      });
    } else if (bytes <= gex_AM_MaxRequestLong(everyone, target, GEX_EVENT_NOW, 0, 0)) {
      make_rounds(shape, rounds, [=](int place) {
        gex_AM_RequestLong0(everyone, target, payload_handler, source, bytes,
                            landing + place * words, GEX_EVENT_NOW, 0);
      });
    } else {
      make_rounds(shape, rounds, [=](int place) {
        gex_RMA_PutBlocking(everyone, target, landing + place * words, source, bytes, 0);
        gex_AM_RequestShort2(everyone, target, announcement_handler, 0, place * words, bytes);
      });
    }
  });
}

void run(Session& session) {
  const std::vector<Case> all = cases(session);
  std::size_t most_bytes = 0;
  for (const Case& shape : all) most_bytes = std::max(most_bytes, shape.bytes * shape.window);
  const SegmentArrays<Word> landings(most_bytes / sizeof(Word));
  own_landing = landings.local();

  using gasnet::register_handler;
  reply_handler = register_handler(on_reply, GEX_FLAG_AM_SHORT | GEX_FLAG_AM_REPLY, 0);
  payload_handler = register_handler(on_payload, GEX_FLAG_AM_MEDLONG | GEX_FLAG_AM_REQUEST, 0);
  announcement_handler =
      register_handler(on_announcement, GEX_FLAG_AM_SHORT | GEX_FLAG_AM_REQUEST, 2);

  for (const Case& shape : all) {
    if (shape.argument == Argument::trivial || shape.argument == Argument::view) {
      measure_case(session, shape, landings);
    }
  }
}

}  // namespace

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::rpc
