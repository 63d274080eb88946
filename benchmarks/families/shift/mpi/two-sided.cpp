// MPI_Sendrecv for the counts, and again for the particles.
#include "families/shift/mpi/ring.hpp"

namespace pgaswatch::shift {

static void run(Session& session) {
  std::vector<Word> heap(heap_words(session));

  measure(session, heap.data(), [](Domain& domain) {
    while (any_leavers(domain)) {
      const BySide arrivals = trade_counts(domain);
      const Message messages[] = {domain.pack(left, 0), domain.pack(right, 0)};
      for (const Side side : sides) {
        const Side from = opposite(side);
        MPI_Sendrecv(messages[side].source, messages[side].words, MPI_UINT64_T,
                     domain.neighbour(side), side,
                     domain.inbox(from == left ? 0 : arrivals.of[left]), arrivals.of[from] * fields,
                     MPI_UINT64_T, domain.neighbour(from), side, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
      }
      domain.unpack(arrivals.total());
    }
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::shift
