// HPGMG-FV: one F-cycle on a Poisson problem between walls. Coarse levels gather onto fewer ranks,
// so an exchange may be of faces, of all 26 neighbours' ghosts, or between two levels.
//
// A variant allocates the heap, and supplies one function for an exchange and one for a global sum.
#pragma once

#include "multigrid/exchange.hpp"

namespace pgaswatch::hpgmg {

using namespace multigrid;

Footprint footprint(const Session& session);
void measure(Session& session, double* heap, Deliver deliver, Sum sum);

}  // namespace pgaswatch::hpgmg
