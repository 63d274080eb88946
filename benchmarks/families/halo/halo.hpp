// Fills the ghost cells of boxes from the boxes around them, on regular and irregular meshes.
//
// A variant hands over a function that makes one exchange, and returns once this rank's ghost
// cells are filled and its outbox is free.
#pragma once

#include "families/halo/plan.hpp"
#include "harness/phases.hpp"

namespace pgaswatch::halo {

enum class Phase { pack, send, wait, local_copy, unpack, address_exchange };

struct Exchange {
  const Plan& plan;
  bool regridded;            // the plan is not the last exchange's
  Word* array;               // this rank's boxes
  std::size_t array_offset;  // among the arrays, on every rank
  PhaseClock& clock;
  Traffic& traffic;

  // Each of these enters its own phase. `pack` returns the message.
  const Word* pack(const Neighbour& neighbour, Word* outbox) const;
  void unpack(const Neighbour& neighbour, const Word* inbox) const;
  void copy_locally() const;

  void enter(Phase phase) const { clock.enter(static_cast<std::size_t>(phase)); }

  void count_message(std::size_t words) const {
    traffic.messages += 1;
    traffic.bytes += words * sizeof(Word);
  }
};

enum class Meshes { regular, irregular };

// Enough for every series on every rank, and never zero.
struct Footprint {
  std::size_t array_words;   // all arrays together
  std::size_t buffer_words;  // an inbox, or an outbox
};

// Collective.
Footprint footprint(const Session& session, Meshes meshes);

// A variant that puts straight into ghost cells supplies the arrays.
void measure(Session& session, Meshes meshes, FunctionRef<void(const Exchange&)> exchange,
             Word* arrays = nullptr);

}  // namespace pgaswatch::halo
