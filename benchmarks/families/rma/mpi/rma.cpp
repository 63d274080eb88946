// MPI's passive-target RMA, completed by a flush. MPI moves memory only, never a value.
#include "families/rma/rma.hpp"

#include "harness/world.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::rma {

// Only a shared window can be reached through a pointer.
static void store_through_shared_window(Session& session, Operations& operations) {
  const bool in_pair = world::rank() == 0 || world::rank() == neighbour(session);
  MPI_Comm pair;
  MPI_Comm_split(MPI_COMM_WORLD, in_pair ? 0 : world::rank(), 0, &pair);
  MPI_Comm_set_errhandler(pair, MPI_ERRORS_RETURN);
  Word *own = nullptr, *neighbours = nullptr;
  MPI_Win shared;
  const bool allocated =
      MPI_Win_allocate_shared(64, sizeof(Word), MPI_INFO_NULL, pair, &own, &shared) == MPI_SUCCESS;
  if (world::sum(!allocated) == 0 && world::rank() == 0) {
    MPI_Aint bytes;
    int unit;
    MPI_Win_shared_query(shared, neighbour(session) == 0 ? 0 : 1, &bytes, &unit, &neighbours);
  }
  operations.store_on_node(own, neighbours);
  if (allocated) MPI_Win_free(&shared);
  MPI_Comm_free(&pair);
}

// The caller frees it.
static MPI_Datatype datatype_of(const Layout& layout) {
  MPI_Datatype type;
  if (layout.strided) {
    MPI_Type_vector(layout.pieces.size(), layout.pieces[0].words, layout.stride(), MPI_UINT64_T,
                    &type);
  } else {
    std::vector<int> lengths, offsets;
    for (const Piece& piece : layout.pieces) {
      lengths.push_back(piece.words);
      offsets.push_back(piece.offset);
    }
    MPI_Type_indexed(lengths.size(), lengths.data(), offsets.data(), MPI_UINT64_T, &type);
  }
  MPI_Type_commit(&type);
  return type;
}

static void measure_pieces(const Layout& layout, Operations& operations, MPI_Win window) {
  MPI_Datatype pieces = datatype_of(layout);
  operations.put_pieces(layout, [=](Transfer put) {
    for (Word i = 0; i < put.times; ++i) {
      MPI_Put(put.local, put.words, MPI_UINT64_T, put.target, 0, 1, pieces, window);
      MPI_Win_flush(put.target, window);
    }
  });
  operations.get_pieces(layout, [=](Transfer get) {
    for (Word i = 0; i < get.times; ++i) {
      MPI_Get(get.local, get.words, MPI_UINT64_T, get.target, 0, 1, pieces, window);
      MPI_Win_flush_local(get.target, window);
    }
  });
  MPI_Type_free(&pieces);

  if (!layout.strided) return;
  operations.put_piecewise(layout, [&](Transfer put) {
    for (Word i = 0; i < put.times; ++i) {
      const Word* source = put.local;
      for (const Piece& piece : layout.pieces) {
        MPI_Put(source, piece.words, MPI_UINT64_T, put.target, piece.offset, piece.words,
                MPI_UINT64_T, window);
        source += piece.words;
      }
      MPI_Win_flush(put.target, window);
    }
  });
}

static void run(Session& session) {
  const PassiveWindow<Word> memory(window_words(session));
  const MPI_Win window = memory.handle();
  const auto sync = [=] {
    MPI_Win_sync(window);
  };
  const FunctionRef<void()> synchronise = sync;
  Operations operations(session, memory.data(), Operations::Callers::origin, &synchronise);

  operations.put([=](Transfer put) {
    for (Word i = 0; i < put.times; ++i) {
      MPI_Put(put.local, put.words, MPI_UINT64_T, put.target, 0, put.words, MPI_UINT64_T, window);
      MPI_Win_flush(put.target, window);
    }
  });

  operations.get([=](Transfer get) {
    for (Word i = 0; i < get.times; ++i) {
      MPI_Get(get.local, get.words, MPI_UINT64_T, get.target, 0, get.words, MPI_UINT64_T, window);
      MPI_Win_flush_local(get.target, window);
    }
  });

  operations.fetch_add_into_memory([=](Scalar add) {
    const Word one = 1;
    Word sum = 0, fetched = 0;
    for (Word i = 0; i < add.times; ++i) {
      MPI_Fetch_and_op(&one, &fetched, MPI_UINT64_T, add.target, 0, MPI_SUM, window);
      MPI_Win_flush(add.target, window);
      sum += fetched;
    }
    return sum;
  });

  operations.flood([=](Flood flood) {
    for (Word i = 0; i < flood.times; ++i) {
      for (std::size_t at = 0; at < flood.depth * flood.words; at += flood.words) {
        for (int peer = 0; peer < flood.targets; ++peer) {
          MPI_Put(flood.source + at, flood.words, MPI_UINT64_T, flood.first_target + peer, at,
                  flood.words, MPI_UINT64_T, window);
        }
      }
      MPI_Win_flush_all(window);
    }
  });

  operations.put_on_node([=](Scalar put) {
    for (Word i = 1; i <= put.times; ++i) {
      MPI_Put(&i, 1, MPI_UINT64_T, put.target, 0, 1, MPI_UINT64_T, window);
      MPI_Win_flush(put.target, window);
    }
  });
  store_through_shared_window(session, operations);

  operations.atomic_add([=](Scalar add) {
    const Word one = 1;
    for (Word i = 0; i < add.times; ++i) {
      MPI_Accumulate(&one, 1, MPI_UINT64_T, add.target, 0, 1, MPI_UINT64_T, MPI_SUM, window);
      MPI_Win_flush(add.target, window);
    }
  });

  operations.compare_swap([=](Scalar swap) {
    Word sum = 0, fetched = 0;
    for (Word i = 1; i <= swap.times; ++i) {
      const Word next = i + 1;
      MPI_Compare_and_swap(&next, &i, &fetched, MPI_UINT64_T, swap.target, 0, window);
      MPI_Win_flush(swap.target, window);
      sum += fetched;
    }
    return sum;
  });

  for (const Layout& layout : layouts(session)) measure_pieces(layout, operations, window);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::rma
