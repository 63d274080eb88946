#include "families/faults/faults.hpp"
#include "runtimes/shmem.hpp"

static void run(pgaswatch::Session&) { pgaswatch::unsupported("needs a \"newer\" runtime"); }

PGASWATCH_VARIANT(run);
