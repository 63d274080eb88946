// Defines `lacking` itself, in place of including a runtime's header.
#include "harness/variant.hpp"

namespace pgaswatch {
constexpr const char* lacking = "needs a newer runtime";
}

static void run(pgaswatch::Session&) {}

PGASWATCH_VARIANT(run);
