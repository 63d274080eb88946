// Layouts are written slowest index first. Every transform runs along contiguous pencils, and the
// copy that brings a block of them into cache is also the transpose.
#include "families/ft/solver.hpp"

#include <algorithm>
#include <cmath>

#include "families/ft/random.hpp"
#include "harness/world.hpp"

namespace pgaswatch::ft {
namespace {

constexpr double diffusivity = 1e-6;
constexpr std::size_t checksum_points = 1024;

// The decay of a mode is a product of one factor for each axis.
std::vector<double> decay_along(std::size_t length, std::size_t step) {
  std::vector<double> factors(length);
  for (std::size_t i = 0; i < length; ++i) {
    const double wave = std::min(i, length - i);
    factors[i] = std::exp(-4 * diffusivity * M_PI * M_PI * wave * wave * step);
  }
  return factors;
}

// Each member sent a run of rows, `stride` apart, that lie across the pencils.
auto from_rows(const Pencils& pencils, const Team& team, const Complex* first_row,
               std::size_t stride, std::size_t member_stride) {
  return [=, &pencils](std::size_t pencil) {
    const std::size_t rows = pencils.length / team.members;
    for (int member = 0; member < team.members; ++member) {
      pencils.load_across(first_row + member * member_stride + pencil, stride, member * rows, rows);
    }
  };
}

// Each member gets its part of every pencil.
template <class Pieces>
auto to_pieces(const Pencils& pencils, const Team& team, Pieces pieces) {
  return [=, &pencils](std::size_t pencil) {
    const std::size_t part = pencils.length / team.members;
    for (int member = 0; member < team.members; ++member) {
      pencils.store_along(pieces.of(member) + pencil * part, part, member * part, part);
    }
  };
}

auto to_array(const Pencils& pencils, Complex* array, std::size_t stride) {
  return [=, &pencils](std::size_t pencil) {
    pencils.store_along(array + pencil * stride, stride, 0, pencils.length);
  };
}

}  // namespace

Solver::Solver(const ProblemClass& problem, int ty, Complex* heap,
               FunctionRef<void(const Exchange&)> exchange)
    : problem_(problem),
      y_team_{world::rank() / ty * ty, 1, ty, world::rank() % ty},
      z_team_{world::rank() % ty, ty, world::ranks() / ty, world::rank() / ty},
      share_(problem.points() / world::ranks()),
      own_y_(problem.ny / ty),
      own_z_(problem.nz / z_team_.members),
      own_kx_(problem.nx / ty),
      own_ky_(problem.ny / z_team_.members),
      heap_(heap),
      exchange_(exchange),
      spectrum_(allocate(share_)),
      plane_(allocate(share_ / own_z_)),
      forward_x_(problem.nx, own_y_, Direction::forward),
      forward_y_(problem.ny, own_kx_, Direction::forward),
      forward_z_(problem.nz, own_ky_, Direction::forward),
      inverse_z_(problem.nz, own_kx_, Direction::inverse),
      inverse_y_(problem.ny, own_kx_, Direction::inverse),
      inverse_x_(problem.nx, own_y_, Direction::inverse),
      checksums_(problem.checksums.size()) {}

Traffic Solver::run(PhaseClock& clock) {
  clock_ = &clock;
  traffic_ = {};
  generate_field();
  forward();
  for (std::size_t step = 1; step <= checksums_.size(); ++step) {
    inverse(step);
    enter(clock, Phase::other);
    checksums_[step - 1] = checksum();
  }
  return traffic_;
}

// As [z][y][x], in the memory that the spectrum then takes over.
void Solver::generate_field() {
  const std::size_t slab = own_y_ * problem_.nx;
  for (std::size_t z = 0; z < own_z_; ++z) {
    const std::size_t row = (z_team_.me * own_z_ + z) * problem_.ny + y_team_.me * own_y_;
    fill_randomly(spectrum_.get() + z * slab, slab, row * problem_.nx);
  }
}

template <class Load, class Store>
void Solver::transform_slab(const Pencils& pencils, Load load, Store store) {
  enter(*clock_, Phase::copy);
  for (std::size_t pencil = 0; pencil < pencils.count; pencil += pencils.block) {
    load(pencil);
    enter(*clock_, Phase::fft);
    pencils.transform();
    enter(*clock_, Phase::copy);
    store(pencil);
  }
}

Complex* Solver::exchange(const Team& team, std::size_t slabs,
                          FunctionRef<void(std::size_t, const Pieces&)> fill) {
  const std::size_t inbox = (1 + (turn_ ^= 1)) * share_;
  const std::size_t each = share_ / team.members, piece = each / slabs;
  const auto fill_slab = [&](std::size_t slab) {
    Complex* const first = heap_ + slab * piece;
    fill(slab, {first, each, team.me, first + inbox + team.me * each});
  };
  enter(*clock_, Phase::communicate);
  exchange_({team, slabs, piece, 0, inbox, fill_slab, *clock_, traffic_});
  return heap_ + inbox;
}

void Solver::forward() {
  const std::size_t nx = problem_.nx, nz = problem_.nz;
  const std::size_t from_y = share_ / y_team_.members, from_z = share_ / z_team_.members;

  // Pieces are [y][kx].
  const auto along_x = [&](std::size_t z, const Pieces& pieces) {
    const auto load = [&](std::size_t y) {
      for (std::size_t i = 0; i < forward_x_.block; ++i) {
        std::copy_n(&spectrum_[(z * own_y_ + y + i) * nx], nx,
                    forward_x_.input() + i * forward_x_.pitch);
      }
    };
    transform_slab(forward_x_, load, to_pieces(forward_x_, y_team_, pieces));
  };
  // With whole planes on a rank, each goes through both of its transforms while it is in cache.
  const bool whole_planes = y_team_.members == 1;
  const Complex* const rows = whole_planes ? nullptr : exchange(y_team_, own_z_, along_x);

  // Pieces are [kx][ky].
  const Complex* const planes = exchange(z_team_, own_z_, [&](std::size_t z, const Pieces& pieces) {
    if (whole_planes) along_x(z, {plane_.get(), 0});
    const Complex* const first = whole_planes ? plane_.get() : rows + z * own_y_ * own_kx_;
    transform_slab(forward_y_, from_rows(forward_y_, y_team_, first, own_kx_, from_y),
                   to_pieces(forward_y_, z_team_, pieces));
  });

  // The spectrum is [ky][kx][kz].
  for (std::size_t kx = 0; kx < own_kx_; ++kx) {
    transform_slab(forward_z_,
                   from_rows(forward_z_, z_team_, planes + kx * own_ky_, own_kx_ * own_ky_, from_z),
                   to_array(forward_z_, &spectrum_[kx * nz], own_kx_ * nz));
  }
}

void Solver::inverse(std::size_t step) {
  const std::size_t nx = problem_.nx, nz = problem_.nz;
  const std::size_t from_y = share_ / y_team_.members, from_z = share_ / z_team_.members;
  enter(*clock_, Phase::other);
  const std::vector<double> decay_x = decay_along(nx, step), decay_z = decay_along(nz, step),
                            decay_y = decay_along(problem_.ny, step);

  // Pieces are [z][kx].
  const Complex* const rows = exchange(z_team_, own_ky_, [&](std::size_t ky, const Pieces& pieces) {
    const auto evolve = [&](std::size_t kx) {
      enter(*clock_, Phase::other);
      for (std::size_t i = 0; i < inverse_z_.block; ++i) {
        const double across =
            decay_y[z_team_.me * own_ky_ + ky] * decay_x[y_team_.me * own_kx_ + kx + i];
        const Complex* const modes = &spectrum_[(ky * own_kx_ + kx + i) * nz];
        Complex* const evolved = inverse_z_.input() + i * inverse_z_.pitch;
        for (std::size_t kz = 0; kz < nz; ++kz) {
          const double decay = across * decay_z[kz];
          evolved[kz] = {modes[kz].re * decay, modes[kz].im * decay};
        }
      }
    };
    transform_slab(inverse_z_, evolve, [&](std::size_t kx) {
      for (int member = 0; member < z_team_.members; ++member) {
        inverse_z_.store_across(pieces.of(member) + kx, own_kx_, member * own_z_, own_z_);
      }
    });
  });

  // Pieces are [kx][y].
  const auto along_y = [&](std::size_t z, const Pieces& pieces) {
    transform_slab(inverse_y_,
                   from_rows(inverse_y_, z_team_, rows + z * own_kx_, own_z_ * own_kx_, from_z),
                   to_pieces(inverse_y_, y_team_, pieces));
  };
  const bool whole_planes = y_team_.members == 1;
  const Complex* const planes = whole_planes ? nullptr : exchange(y_team_, own_z_, along_y);

  // The field is [z][y][x].
  for (std::size_t z = 0; z < own_z_; ++z) {
    if (whole_planes) along_y(z, {plane_.get(), 0});
    const Complex* const first = whole_planes ? plane_.get() : planes + z * own_kx_ * own_y_;
    transform_slab(inverse_x_, from_rows(inverse_x_, y_team_, first, own_y_, from_y),
                   to_array(inverse_x_, heap_ + z * own_y_ * nx, nx));
  }
}

Complex Solver::checksum() const {
  Complex sum{};
  for (std::size_t j = 1; j <= checksum_points; ++j) {
    const std::size_t y = 3 * j % problem_.ny - y_team_.me * own_y_;
    const std::size_t z = 5 * j % problem_.nz - z_team_.me * own_z_;
    if (y >= own_y_ || z >= own_z_) continue;
    const Complex& value = heap_[(z * own_y_ + y) * problem_.nx + j % problem_.nx];
    sum = {sum.re + value.re, sum.im + value.im};
  }
  return {sum.re / problem_.points(), sum.im / problem_.points()};
}

}  // namespace pgaswatch::ft
