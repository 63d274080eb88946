// Fields that no other rank touches.
#pragma once

#include <cstdlib>
#include <memory>

#include "multigrid/domain.hpp"

namespace pgaswatch::multigrid {

// Zeroes a field, ghosts and all. Each thread is first to touch the planes that it will work on.
void clear_field(const Box& box, double* first_cell);

class Fields {
 public:
  Fields() = default;
  Fields(const Box& box, int count);

  // The field's first cell.
  double* operator[](int index) const {
    return memory_.get() + index * box_.words() + box_.first_cell();
  }

 private:
  struct Free {
    void operator()(double* memory) const { std::free(memory); }
  };

  Box box_;
  std::unique_ptr<double, Free> memory_;
};

}  // namespace pgaswatch::multigrid
