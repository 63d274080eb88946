// UPC++'s RMA, atomics and RPC, each waited for through its future.
#include <array>
#include <atomic>
#include <utility>

#include "families/rma/rma.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::rma {

static Word* own_counter;

// An eager operation on the node is inlined down to a load or a store. This emits no instruction,
// but stops the compiler from merging a loop of them into one.
static void keep() { std::atomic_signal_fence(std::memory_order_seq_cst); }

// A domain of their own, since its set of operations decides how a domain implements each.
static void measure_other_atomics(Operations& operations, const SharedArrays<Word>& windows) {
  upcxx::atomic_domain<Word> atomics({upcxx::atomic_op::add, upcxx::atomic_op::compare_exchange});

  operations.atomic_add([&](Scalar add) {
    const auto word = windows[add.target];
    for (Word i = 0; i < add.times; ++i) atomics.add(word, 1, std::memory_order_relaxed).wait();
  });

  operations.compare_swap([&](Scalar swap) {
    const auto word = windows[swap.target];
    Word sum = 0;
    for (Word i = 1; i <= swap.times; ++i) {
      sum += atomics.compare_exchange(word, i, i + 1, std::memory_order_relaxed).wait();
    }
    return sum;
  });

  atomics.destroy();
}

static void measure_strided(const Layout& layout, Operations& operations,
                            const SharedArrays<Word>& windows) {
  constexpr std::ptrdiff_t word_bytes = sizeof(Word);
  const std::ptrdiff_t piece_words = layout.pieces[0].words, stride = layout.stride();
  const std::array<std::ptrdiff_t, 2> packed{word_bytes, piece_words * word_bytes};
  const std::array<std::ptrdiff_t, 2> spread{word_bytes, stride * word_bytes};
  const std::array<std::size_t, 2> extents{layout.pieces[0].words, layout.pieces.size()};

  operations.put_pieces(layout, [&](Transfer put) {
    const auto window = windows[put.target];
    for (Word i = 0; i < put.times; ++i) {
      upcxx::rput_strided<2>(put.local, packed, window, spread, extents).wait();
    }
  });

  operations.put_piecewise(layout, [&](Transfer put) {
    const auto window = windows[put.target];
    for (Word i = 0; i < put.times; ++i) {
      upcxx::promise<> all;
      const Word* source = put.local;
      for (const Piece& piece : layout.pieces) {
        upcxx::rput(source, window + piece.offset, piece.words,
                    upcxx::operation_cx::as_promise(all));
        source += piece.words;
      }
      all.finalize().wait();
      keep();
    }
  });

  operations.get_pieces(layout, [&](Transfer get) {
    const auto window = windows[get.target];
    for (Word i = 0; i < get.times; ++i) {
      upcxx::rget_strided<2>(window, spread, get.local, packed, extents).wait();
    }
  });
}

static void measure_irregular(const Layout& layout, Operations& operations,
                              const SharedArrays<Word>& windows) {
  std::vector<std::pair<upcxx::global_ptr<Word>, std::size_t>> remote;
  for (const Piece& piece : layout.pieces) {
    remote.emplace_back(windows[far_rank()] + piece.offset, piece.words);
  }

  operations.put_pieces(layout, [&](Transfer put) {
    const std::pair<Word*, std::size_t> local(put.local, put.words);
    for (Word i = 0; i < put.times; ++i) {
      upcxx::rput_irregular(&local, &local + 1, remote.begin(), remote.end()).wait();
    }
  });

  operations.get_pieces(layout, [&](Transfer get) {
    const std::pair<Word*, std::size_t> local(get.local, get.words);
    for (Word i = 0; i < get.times; ++i) {
      upcxx::rget_irregular(remote.begin(), remote.end(), &local, &local + 1).wait();
    }
  });
}

static void run(Session& session) {
  const SharedArrays<Word> windows(window_words(session));
  upcxx::atomic_domain<Word> atomics({upcxx::atomic_op::fetch_add});
  own_counter = windows.local();
  Operations operations(session, windows.local());

  const auto put_words = [&](Scalar put) {
    const auto word = windows[put.target];
    for (Word i = 1; i <= put.times; ++i) {
      upcxx::rput(i, word).wait();
      keep();
    }
  };
  operations.put_value(put_words);

  operations.put([&](Transfer put) {
    const auto window = windows[put.target];
    for (Word i = 0; i < put.times; ++i) {
      upcxx::rput(put.local, window, put.words).wait();
      keep();
    }
  });

  operations.get_value([&](Scalar get) {
    const auto word = windows[get.target];
    Word sum = 0;
    for (Word i = 0; i < get.times; ++i) {
      sum += upcxx::rget(word).wait();
      keep();
    }
    return sum;
  });

  operations.get([&](Transfer get) {
    const auto window = windows[get.target];
    for (Word i = 0; i < get.times; ++i) {
      upcxx::rget(window, get.local, get.words).wait();
      keep();
    }
  });

  operations.fetch_add_value([&](Scalar add) {
    const auto word = windows[add.target];
    Word sum = 0;
    for (Word i = 0; i < add.times; ++i) {
      sum += atomics.fetch_add(word, 1, std::memory_order_relaxed).wait();
    }
    return sum;
  });

#if UPCXX_VERSION >= 20210900
  operations.fetch_add_into_memory([&](Scalar add) {
    const auto word = windows[add.target];
    Word sum = 0, fetched = 0;
    for (Word i = 0; i < add.times; ++i) {
      atomics.fetch_add(word, 1, &fetched, std::memory_order_relaxed).wait();
      sum += fetched;
    }
    return sum;
  });
#else
  operations.fetch_add_into_memory_unsupported(
      "fetch-and-add into memory needs UPC++ 2021.9.0 or later");
#endif

  operations.rpc([](Scalar call) {
    const auto fetch_add = [](Word step) {
      return (*own_counter += step) - step;
    };
    Word sum = 0;
    for (Word i = 0; i < call.times; ++i) sum += upcxx::rpc(call.target, fetch_add, Word{1}).wait();
    return sum;
  });

  operations.flood([&](Flood flood) {
    for (Word i = 0; i < flood.times; ++i) {
      upcxx::promise<> round;
      for (std::size_t at = 0; at < flood.depth * flood.words; at += flood.words) {
        for (int peer = 0; peer < flood.targets; ++peer) {
          upcxx::rput(flood.source + at, windows[flood.first_target + peer] + at, flood.words,
                      upcxx::operation_cx::as_promise(round));
        }
      }
      round.finalize().wait();
      keep();
    }
  });

  operations.put_on_node(put_words);
  const auto neighbour_window = windows[neighbour(session)];
  operations.store_on_node(windows.local(),
                           neighbour_window.is_local() ? neighbour_window.local() : nullptr);

  atomics.destroy();

  measure_other_atomics(operations, windows);
  for (const Layout& layout : layouts(session)) {
    (layout.strided ? measure_strided : measure_irregular)(layout, operations, windows);
  }
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::rma
