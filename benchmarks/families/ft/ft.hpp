// NAS FT: solves a diffusion equation by 3-D FFTs, on a TY x TZ grid of ranks.
//
// A variant allocates the heap and hands over the loop of one exchange. Offsets are into the heap,
// in elements, and the same on every rank.
#pragma once

#include "harness/phases.hpp"
#include "harness/variant.hpp"

namespace pgaswatch::ft {

// Laid out as FFTW's. <complex> would slow every variant's build.
struct alignas(16) Complex {
  double re, im;
};

enum class Phase { other, fft, copy, communicate, barrier };

inline void enter(PhaseClock& clock, Phase phase) { clock.enter(static_cast<std::size_t>(phase)); }

// One row or column of the grid of ranks.
struct Team {
  int first, stride, members;
  int me;  // among the members

  int rank(int member) const { return first + member * stride; }
};

struct Message {
  int rank;
  std::size_t source, target, elements;
};

// An all-to-all within a team. Each slab yields one piece for each member, and both boxes are laid
// out by member, then slab. A rank's own pieces go straight to its inbox.
struct Exchange {
  Team team;
  std::size_t slabs, piece;
  std::size_t outbox, inbox;
  FunctionRef<void(std::size_t slab)> fill;
  PhaseClock& clock;
  Traffic& traffic;

  // Transforms a slab and packs its pieces. Leaves the clock in `communicate`.
  void transform(std::size_t slab) const {
    fill(slab);
    enter(clock, Phase::communicate);
  }

  void transform_all() const {
    for (std::size_t slab = 0; slab < slabs; ++slab) transform(slab);
  }

  std::size_t place(int member, std::size_t slab) const { return (member * slabs + slab) * piece; }

  // Counts a message to the member `step` places on. Steps from 1 spread the load over the team.
  Message message(int step, std::size_t first_slab, std::size_t slab_count) const {
    const int member = (team.me + step) % team.members;
    traffic.messages += 1;
    traffic.bytes += slab_count * piece * sizeof(Complex);
    return {team.rank(member), outbox + place(member, first_slab),
            inbox + place(team.me, first_slab), slab_count * piece};
  }
};

// Collective. How many elements each rank must allocate.
std::size_t heap_elements(const Session& session);

// `exchange` returns once this rank's inbox is full and its outbox is free. Exchanges alternate
// between two inboxes, so one barrier at the end of each also keeps puts out of an inbox in use.
void measure(Session& session, Complex* heap, FunctionRef<void(const Exchange&)> exchange);

}  // namespace pgaswatch::ft
