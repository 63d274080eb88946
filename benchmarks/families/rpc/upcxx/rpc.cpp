// UPC++'s rpc and rpc_ff, with each way of serializing an argument.
#include "families/rpc/rpc.hpp"

#include <algorithm>
#include <stdexcept>

#include "runtimes/upcxx.hpp"

namespace pgaswatch::rpc {
namespace {

template <std::size_t count>
struct Trivial {
  Word words[count];

  const Word* begin() const { return words; }
  static constexpr std::size_t size() { return count; }
};

// The same words, with serialization of its own. UPC++ then has no bound on the serialized size,
// and cannot reserve the message's buffer before it writes the argument.
template <std::size_t count>
struct Custom {
  Word words[count];

  const Word* begin() const { return words; }
  static constexpr std::size_t size() { return count; }

  struct upcxx_serialization {
    template <class Writer>
    static void serialize(Writer& writer, const Custom& sent) {
      writer.write_sequence(sent.words, sent.words + count);
    }

#if UPCXX_VERSION >= 20220900
    template <class Reader, class Storage>
    static Custom* deserialize(Reader& reader, Storage storage) {
      return fill(reader, storage.construct());
    }
#else
    template <class Reader>
    static Custom* deserialize(Reader& reader, void* storage) {
      return fill(reader, new (storage) Custom);
    }
#endif

    template <class Reader>
    static Custom* fill(Reader& reader, Custom* received) {
      reader.template read_sequence_into<Word>(received->words, count);
      return received;
    }
  };
};

template <class Fixed>
Fixed holding(const std::vector<Word>& words) {
  if (words.size() != Fixed::size()) throw std::logic_error("no argument type of this size");
  Fixed argument{};
  std::copy(words.begin(), words.end(), argument.words);
  return argument;
}

std::uint64_t acknowledged_rounds;

struct Receive {
  template <class Words>
  void operator()(const Words& words) const {
    inbox.receive(&*words.begin(), words.size());
  }
};

struct ReceiveAndAcknowledge {
  template <class Words>
  void operator()(const Words& words) const {
    inbox.receive(&*words.begin(), words.size());
    if (inbox.ends_round()) upcxx::rpc_ff(0, [] { ++acknowledged_rounds; });
  }
};

template <class Words>
void round_trip(Session& session, const Case& shape, const Words& argument) {
  measure(session, shape, [&](int target, std::uint64_t rounds) {
    for (std::uint64_t i = 0; i < rounds; ++i) upcxx::rpc(target, Receive{}, argument).wait();
  });
}

// Kept apart from `round_trip`, since each call with each type adds to the compile time.
template <class Words>
void any_call(Session& session, const Case& shape, const Words& argument) {
  const int window = shape.window;
  if (shape.call == Call::rpc_ff) {
    measure(session, shape, [&](int target, std::uint64_t rounds) {
      acknowledged_rounds = 0;
      for (std::uint64_t round = 1; round <= rounds; ++round) {
        for (int i = 0; i < window; ++i) upcxx::rpc_ff(target, ReceiveAndAcknowledge{}, argument);
        while (acknowledged_rounds < round) upcxx::progress();
      }
    });
  } else if (window > 1) {
    measure(session, shape, [&](int target, std::uint64_t rounds) {
      for (std::uint64_t round = 1; round <= rounds; ++round) {
        upcxx::promise<> replies;
        for (int i = 0; i < window; ++i) {
          upcxx::rpc(target, upcxx::operation_cx::as_promise(replies), Receive{}, argument);
        }
        replies.finalize().wait();
      }
    });
  } else {
    round_trip(session, shape, argument);
  }
}

template <template <std::size_t> class Fixed>
void round_trip_of_fixed_size(Session& session, const Case& shape, const std::vector<Word>& words) {
  if (words.size() == 8) {
    round_trip(session, shape, holding<Fixed<8>>(words));
  } else {
    round_trip(session, shape, holding<Fixed<64>>(words));
  }
}

void run(Session& session) {
  for (const Case& shape : cases(session)) {
    const std::vector<Word> words = payload(shape);
    if (shape.argument == Argument::view) {
      any_call(session, shape, upcxx::make_view(words.data(), words.data() + words.size()));
    } else if (shape.argument == Argument::vector) {
      round_trip(session, shape, words);
    } else if (shape.argument == Argument::custom) {
      round_trip_of_fixed_size<Custom>(session, shape, words);
    } else if (words.size() > 1) {
      round_trip_of_fixed_size<Trivial>(session, shape, words);
    } else {
      any_call(session, shape, holding<Trivial<1>>(words));
    }
  }
}

}  // namespace

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::rpc
