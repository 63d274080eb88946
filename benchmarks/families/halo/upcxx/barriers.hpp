// The synchronisation of the variants for regular meshes, which differ only in how they put.
#pragma once

#include "families/halo/halo.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::halo {

// Calls put(neighbour, done) for each neighbour, and copies locally while the puts are in flight.
template <class Put>
void between_barriers(const Exchange& exchange, const Put& put) {
  exchange.enter(Phase::wait);
  upcxx::barrier();  // nobody still reads what the last exchange delivered
  exchange.enter(Phase::send);
  upcxx::promise<> done;
  for (const Neighbour& neighbour : exchange.plan.neighbours) put(neighbour, done);
  exchange.copy_locally();
  exchange.enter(Phase::wait);
  done.finalize().wait();
  upcxx::barrier();
}

}  // namespace pgaswatch::halo
