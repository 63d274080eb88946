// One-dimensional transforms, a block of pencils at a time, in buffers that stay in cache.
#pragma once

#include <cstdlib>
#include <memory>

#include "families/ft/ft.hpp"

struct fftw_plan_s;

namespace pgaswatch::ft {

// Why this build cannot transform, or null.
extern const char* const fftw_unsupported_reason;

using Buffer = std::unique_ptr<Complex[], decltype(&std::free)>;
Buffer allocate(std::size_t elements);

enum class Direction { forward = -1, inverse = 1 };

class Pencils {
 public:
  // For slabs of `count` pencils of `length` elements; both are powers of two.
  Pencils(std::size_t length, std::size_t count, Direction direction);

  const std::size_t length, count;
  const std::size_t block;  // pencils that are transformed together
  const std::size_t pitch;  // between pencils in the buffers

  Complex* input() const { return input_.get(); }
  const Complex* output() const { return output_.get(); }
  void transform() const;

  // Fills elements [first, first + rows) of the input from rows that run across the pencils.
  void load_across(const Complex* source, std::size_t stride, std::size_t first,
                   std::size_t rows) const;
  // Copies elements [first, first + elements) of each output pencil, to `stride` apart.
  void store_along(Complex* target, std::size_t stride, std::size_t first,
                   std::size_t elements) const;
  // The reverse of `load_across`, from the output.
  void store_across(Complex* target, std::size_t stride, std::size_t first, std::size_t rows) const;

 private:
  Buffer input_, output_;
  std::shared_ptr<fftw_plan_s> plan_;
};

}  // namespace pgaswatch::ft
