#include "multigrid/exchange.hpp"

#include <cstring>

#include "multigrid/threads.hpp"

namespace pgaswatch::multigrid {
namespace {

View packed(const Message& message, long offset) {
  const Point size = message.size();
  return {message.from.domain, offset, size[0], size[0] * size[1]};
}

}  // namespace

void copy_cells(const double* source, const View& from, double* target, const View& to) {
  const Point size = from.domain.size();
  for_each_tile(size, [&](const Tile& tile) {
    for (long k = tile.k_begin; k < tile.k_end; ++k) {
      const double* const read = source + from.at(0, k);
      double* const write = target + to.at(0, k);
      if (size[0] == 1) {
        for (long j = tile.j_begin; j < tile.j_end; ++j) {
          write[j * to.pencil] = read[j * from.pencil];
        }
      } else {
        for (long j = tile.j_begin; j < tile.j_end; ++j) {
          std::memcpy(write + j * to.pencil, read + j * from.pencil, size[0] * sizeof(double));
        }
      }
    }
  });
}

void Tally::select(std::uint64_t bytes) {
  latest_bytes_ = bytes;
  latest_count_ = &counts_[bytes];
}

const double* Exchange::pack(const Message& send) const {
  copy_cells(heap, send.from, heap, packed(send, send.outbox));
  return heap + send.outbox;
}

void Exchange::unpack(const Message& receive) const {
  copy_cells(heap, packed(receive, receive.inbox), heap, receive.to);
}

}  // namespace pgaswatch::multigrid
