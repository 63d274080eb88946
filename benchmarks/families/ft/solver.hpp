// One rank's part of a whole NAS FT run.
#pragma once

#include <vector>

#include "families/ft/classes.hpp"
#include "families/ft/pencils.hpp"

namespace pgaswatch::ft {

// The outbox and two inboxes, each as large as a rank's share of the points.
constexpr std::size_t heap_arrays = 3;

class Solver {
 public:
  Solver(const ProblemClass& problem, int ty, Complex* heap,
         FunctionRef<void(const Exchange&)> exchange);

  // Everything that NAS times: the initial field, its transform, and each step's way back.
  Traffic run(PhaseClock& clock);

  // This rank's part of each step's checksum.
  const std::vector<Complex>& checksums() const { return checksums_; }

 private:
  // Where a slab's pieces lie: those of successive members are `stride` apart.
  struct Pieces {
    Complex* first;
    std::size_t stride;
    int me = -1;
    Complex* own = nullptr;  // stands in for member `me`'s

    Complex* of(int member) const { return member == me ? own : first + member * stride; }
  };

  void generate_field();
  void forward();
  void inverse(std::size_t step);
  Complex checksum() const;

  // Runs an exchange whose slabs `fill` makes, and returns the inbox.
  Complex* exchange(const Team& team, std::size_t slabs,
                    FunctionRef<void(std::size_t slab, const Pieces&)> fill);

  // Transforms one slab. `load` and `store` get the index of a block's first pencil.
  template <class Load, class Store>
  void transform_slab(const Pencils& pencils, Load load, Store store);

  const ProblemClass& problem_;
  const Team y_team_, z_team_;
  const std::size_t share_;
  // In space a rank has all x, and blocks of y and z. In the spectrum it has all z.
  const std::size_t own_y_, own_z_, own_kx_, own_ky_;
  Complex* const heap_;  // begins with the outbox, where each step also leaves its field
  const FunctionRef<void(const Exchange&)> exchange_;
  const Buffer spectrum_, plane_;
  const Pencils forward_x_, forward_y_, forward_z_, inverse_z_, inverse_y_, inverse_x_;

  std::vector<Complex> checksums_;
  int turn_ = 0;
  PhaseClock* clock_ = nullptr;
  Traffic traffic_;
};

}  // namespace pgaswatch::ft
