// Uses the harness's former names, as a user's family may.
#include <type_traits>

#include "harness/registry.hpp"
#include "multigrid/courier.hpp"
#include "multigrid/runtimes/shmem.hpp"
#include "multigrid/solver.hpp"

using namespace pgaswatch;
using namespace pgaswatch::multigrid;

static_assert(std::is_constructible_v<Solver, const Problem&, Smoother, Layout, Courier&>);
static_assert(std::is_invocable_v<decltype(put_packed), const Exchange&, const Message&>);
static_assert(most_summands == 2 && lacking == nullptr);

// Ends with the other variant's reason, which shows that the member still holds it.
static void run(Session&) {
  const char block = 0;
  const HeapClaim claim(&block, sizeof block, "SHMEM_SYMMETRIC_SIZE");
  unsupported(select_variants({"shmem/own-reason"})[0]->lacking);
}

PGASWATCH_VARIANT(run);
