// One MPI_Accumulate per update.
#include "families/gups/gups.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::gups {

static void run(Session& session) {
  const PassiveWindow<Word> share(share_words(session));
  const MPI_Win window = share.handle();

  const auto accumulate = [=](Updates updates) {
    const Traffic traffic = updates.traffic(1);
    Word values[max_in_flight];  // MPI may read an operand until the flush
    while (const std::size_t length = updates.next_batch()) {
      for (std::size_t i = 0; i < length; ++i) {
        const Update update = updates.take();
        values[i] = update.value;
        MPI_Accumulate(&values[i], 1, MPI_UINT64_T, update.owner, update.offset, 1, MPI_UINT64_T,
                       MPI_BXOR, window);
      }
      MPI_Win_flush_all(window);
    }
    return traffic;
  };
  measure(session, share.data(), Consistency::atomic, accumulate, [=] { MPI_Win_sync(window); });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::gups
