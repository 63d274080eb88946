#include "families/faults/faults.hpp"
#include "runtimes/shmem.hpp"

static void run(pgaswatch::Session& session) { pgaswatch::faults::measure(session); }

PGASWATCH_VARIANT(run);
