#include <cstdlib>

#include "families/faults/faults.hpp"
#include "runtimes/shmem.hpp"

static void run(pgaswatch::Session& session) {
  pgaswatch::faults::measure(session);
  std::atexit(std::abort);
}

PGASWATCH_VARIANT(run);
