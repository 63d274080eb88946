// Packs each block, sends it, and unpacks it.
#include "families/minigmg/minigmg.hpp"
#include "multigrid/runtimes/mpi.hpp"

namespace pgaswatch::minigmg {

static void run(Session& session) {
  const PrivateHeap heap(footprint(session).words);
  measure(session, heap.data(), TwoSided(), all_reduce);
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::minigmg
