// OpenSHMEM's puts, gets and atomics. A put is complete at its target after shmem_quiet.
#include "families/rma/rma.hpp"

#include "runtimes/shmem.hpp"

namespace pgaswatch::rma {

static void run(Session& session) {
  const SymmetricArray<Word> array(window_words(session));
  Word* const window = array.data();
  long* const word = reinterpret_cast<long*>(window);
  Operations operations(session, window);

  const auto put_words = [=](Scalar put) {
    for (Word i = 1; i <= put.times; ++i) {
      shmem_long_p(word, i, put.target);
      shmem_quiet();
    }
  };
  operations.put_value(put_words);

  operations.put([=](Transfer put) {
    for (Word i = 0; i < put.times; ++i) {
      shmem_putmem(window, put.local, put.words * sizeof(Word), put.target);
      shmem_quiet();
    }
  });

  operations.get_value([=](Scalar get) {
    Word sum = 0;
    for (Word i = 0; i < get.times; ++i) sum += shmem_long_g(word, get.target);
    return sum;
  });

  operations.get([=](Transfer get) {
    for (Word i = 0; i < get.times; ++i) {
      shmem_getmem(get.local, window, get.words * sizeof(Word), get.target);
    }
  });

  operations.fetch_add_value([=](Scalar add) {
    Word sum = 0;
    for (Word i = 0; i < add.times; ++i) sum += shmem_long_atomic_fetch_add(word, 1, add.target);
    return sum;
  });

#if SHMEM_MAJOR_VERSION > 1 || SHMEM_MINOR_VERSION >= 5
  operations.fetch_add_into_memory([=](Scalar add) {
    Word sum = 0;
    long fetched = 0;
    for (Word i = 0; i < add.times; ++i) {
      shmem_long_atomic_fetch_add_nbi(&fetched, word, 1, add.target);
      shmem_quiet();
      sum += fetched;
    }
    return sum;
  });
#else
  operations.fetch_add_into_memory_unsupported("fetch-and-add into memory needs OpenSHMEM 1.5");
#endif

  operations.flood([=](Flood flood) {
    for (Word i = 0; i < flood.times; ++i) {
      for (std::size_t at = 0; at < flood.depth * flood.words; at += flood.words) {
        for (int peer = 0; peer < flood.targets; ++peer) {
          shmem_putmem_nbi(window + at, flood.source + at, flood.words * sizeof(Word),
                           flood.first_target + peer);
        }
      }
      shmem_quiet();
    }
  });

  operations.put_on_node(put_words);
  operations.store_on_node(window, static_cast<Word*>(shmem_ptr(window, neighbour(session))));

  operations.atomic_add([=](Scalar add) {
    for (Word i = 0; i < add.times; ++i) {
      shmem_long_atomic_add(word, 1, add.target);
      shmem_quiet();
    }
  });

  operations.compare_swap([=](Scalar swap) {
    Word sum = 0;
    for (Word i = 1; i <= swap.times; ++i) {
      sum += shmem_long_atomic_compare_swap(word, i, i + 1, swap.target);
    }
    return sum;
  });

  // OpenSHMEM strides over single elements only, and has no irregular transfers.
  for (const Layout& layout : layouts(session)) {
    if (!layout.strided || layout.pieces[0].words > 1) continue;
    const std::ptrdiff_t stride = layout.stride();
    operations.put_pieces(layout, [=](Transfer put) {
      for (Word i = 0; i < put.times; ++i) {
        shmem_iput64(window, put.local, stride, 1, put.words, put.target);
        shmem_quiet();
      }
    });
    operations.put_piecewise(layout, [=](Transfer put) {
      for (Word i = 0; i < put.times; ++i) {
        for (std::size_t piece = 0; piece < put.words; ++piece) {
          shmem_putmem_nbi(window + piece * stride, put.local + piece, sizeof(Word), put.target);
        }
        shmem_quiet();
      }
    });
    operations.get_pieces(layout, [=](Transfer get) {
      for (Word i = 0; i < get.times; ++i) {
        shmem_iget64(get.local, window, 1, stride, get.words, get.target);
      }
    });
  }
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::rma
