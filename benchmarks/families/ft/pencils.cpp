#include "families/ft/pencils.hpp"

#ifdef PGASWATCH_HAS_FFTW
#include <fftw3.h>
#endif

#include <algorithm>
#include <cstring>
#include <stdexcept>

namespace pgaswatch::ft {
namespace {

constexpr std::size_t line = 64 / sizeof(Complex);
constexpr std::size_t max_in_block = 32;
// Rows are too short and too far apart for the hardware to prefetch them.
constexpr std::size_t rows_ahead = 2 * line;

// Visits a block in strips of `height` rows, so that whole cache lines are used on both sides.
template <std::size_t height, class Row, class Visit>
void for_each_in_strips(Row* first_row, std::size_t stride, std::size_t rows, std::size_t block,
                        Visit visit) {
  for (std::size_t row = 0; row < rows; row += height) {
    Row* const strip = first_row + row * stride;
    const std::size_t ahead = row + rows_ahead < rows ? rows_ahead * stride : 0;
    for (std::size_t pencil = 0; pencil < block; ++pencil) {
      __builtin_prefetch(strip + ahead + pencil % height * stride + pencil / height * height);
      for (std::size_t i = 0; i < height; ++i) visit(strip[i * stride + pencil], pencil, row + i);
    }
  }
}

template <class Row, class Visit>
void for_each_across(Row* first_row, std::size_t stride, std::size_t rows, std::size_t block,
                     Visit visit) {
  if (rows < line) return for_each_in_strips<1>(first_row, stride, rows, block, visit);
  for_each_in_strips<line>(first_row, stride, rows, block, visit);
}

}  // namespace

Buffer allocate(std::size_t elements) {
  const std::size_t bytes = (elements + line - 1) / line * 64;
  Buffer buffer(static_cast<Complex*>(std::aligned_alloc(64, bytes)), std::free);
  if (!buffer) throw std::bad_alloc();
  return buffer;
}

Pencils::Pencils(std::size_t length, std::size_t count, [[maybe_unused]] Direction direction)
    : length(length),
      count(count),
      block(std::min(count, max_in_block)),
      pitch(length + line),  // otherwise every pencil would fall in the same cache sets
      input_(allocate(block * pitch)),
      output_(allocate(block * pitch)) {
#ifdef PGASWATCH_HAS_FFTW
  // A measured plan may differ from launch to launch, which would look like a change in speed.
  const int n = length;
  plan_.reset(fftw_plan_many_dft(1, &n, block, reinterpret_cast<fftw_complex*>(input_.get()),
                                 nullptr, 1, pitch, reinterpret_cast<fftw_complex*>(output_.get()),
                                 nullptr, 1, pitch, static_cast<int>(direction), FFTW_ESTIMATE),
              fftw_destroy_plan);
#endif
  if (!plan_) throw std::runtime_error("FFTW gave no plan");
}

#ifdef PGASWATCH_HAS_FFTW
const char* const fftw_unsupported_reason = nullptr;
void Pencils::transform() const { fftw_execute(plan_.get()); }
#else
const char* const fftw_unsupported_reason =
    "ft needs FFTW 3; install it, or set FFTW_ROOT to its prefix";
void Pencils::transform() const { unsupported(fftw_unsupported_reason); }
#endif

void Pencils::load_across(const Complex* source, std::size_t stride, std::size_t first,
                          std::size_t rows) const {
  for_each_across(source, stride, rows, block,
                  [own = input() + first, pitch = pitch](const Complex& value, std::size_t pencil,
                                                         std::size_t row) {
                    own[pencil * pitch + row] = value;
                  });
}

void Pencils::store_along(Complex* target, std::size_t stride, std::size_t first,
                          std::size_t elements) const {
  for (std::size_t pencil = 0; pencil < block; ++pencil) {
    std::memcpy(target + pencil * stride, output() + pencil * pitch + first,
                elements * sizeof(Complex));
  }
}

void Pencils::store_across(Complex* target, std::size_t stride, std::size_t first,
                           std::size_t rows) const {
  for_each_across(
      target, stride, rows, block,
      [own = output() + first, pitch = pitch](Complex& value, std::size_t pencil, std::size_t row) {
        value = own[pencil * pitch + row];
      });
}

}  // namespace pgaswatch::ft
