// MPI's passive-target put and get, flushed after the computation.
#include "families/overlap/overlap.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::overlap {

static void run(Session& session) {
  const PassiveWindow<Word> memory(window_words(session));
  const MPI_Win window = memory.handle();
  const Word one = 1;

  const auto put = [=](const Transfer& transfer) {
    MPI_Put(transfer.local, transfer.words, MPI_UINT64_T, transfer.target, 0, transfer.words,
            MPI_UINT64_T, window);
    transfer.meanwhile();
    MPI_Win_flush(transfer.target, window);
  };
  const auto get = [=](const Transfer& transfer) {
    MPI_Get(transfer.local, transfer.words, MPI_UINT64_T, transfer.target, 0, transfer.words,
            MPI_UINT64_T, window);
    transfer.meanwhile();
    MPI_Win_flush_local(transfer.target, window);
  };
  const auto fetch_add = [&](int target) {
    Word fetched = 0;
    MPI_Fetch_and_op(&one, &fetched, MPI_UINT64_T, target, 0, MPI_SUM, window);
    MPI_Win_flush(target, window);
    return fetched;
  };
  const auto raise = [&](int target, std::size_t word) {
    MPI_Put(&one, 1, MPI_UINT64_T, target, word, 1, MPI_UINT64_T, window);
    MPI_Win_flush(target, window);
  };
  const auto progress = [] {
    int found = 0;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
  };
  const auto synchronise = [=] {
    MPI_Win_sync(window);
  };
  measure(session, memory.data(), {put, get, fetch_add, raise, progress}, synchronise);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overlap
