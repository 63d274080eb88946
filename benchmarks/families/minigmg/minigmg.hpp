// miniGMG: ten V-cycles on a periodic Helmholtz problem. Each rank keeps its box on every level,
// and exchanges faces with six neighbours, any of which may be itself.
//
// A variant allocates the heap, and supplies one function for an exchange and one for a global sum.
#pragma once

#include "multigrid/exchange.hpp"

namespace pgaswatch::minigmg {

using namespace multigrid;

Footprint footprint(const Session& session);
void measure(Session& session, double* heap, Deliver deliver, Sum sum);

}  // namespace pgaswatch::minigmg
