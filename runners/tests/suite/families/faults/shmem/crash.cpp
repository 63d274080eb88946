#include <cstdio>
#include <cstdlib>

#include "families/faults/faults.hpp"
#include "runtimes/shmem.hpp"

static void run(pgaswatch::Session& session) {
  pgaswatch::faults::measure(session);
  if (shmem_my_pe() != 1) return;
  std::fputs("last words\n", stderr);
  std::abort();
}

PGASWATCH_VARIANT(run);
