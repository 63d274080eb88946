#include "multigrid/fields.hpp"

#include <sys/mman.h>

#include <algorithm>

#include "multigrid/threads.hpp"

namespace pgaswatch::multigrid {

void clear_field(const Box& box, double* first_cell) {
  for_each_tile(box.size, [&](const Tile& tile) {
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      std::fill(first_cell + box.at(tile.j_begin, k), first_cell + box.at(tile.j_end, k), 0.0);
    }
  });
  std::fill_n(first_cell - box.first_cell(), box.words(), 0.0);
}

Fields::Fields(const Box& box, int count) : box_(box) {
  constexpr std::size_t huge_page = 2 << 20;
  const std::size_t bytes = count * box.words() * sizeof(double);
  const std::size_t alignment = bytes < huge_page ? Box::line * sizeof(double) : huge_page;
  const std::size_t rounded = (bytes + alignment - 1) / alignment * alignment;
  memory_.reset(static_cast<double*>(std::aligned_alloc(alignment, rounded)));
  if (!memory_) throw std::bad_alloc();
  // Only a hint: if the kernel refuses it, the sweeps miss the TLB more often.
  if (alignment == huge_page) madvise(memory_.get(), rounded, MADV_HUGEPAGE);
  for (int index = 0; index < count; ++index) clear_field(box, (*this)[index]);
}

}  // namespace pgaswatch::multigrid
