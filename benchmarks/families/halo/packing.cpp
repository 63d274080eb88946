#include <cstring>

#include "families/halo/halo.hpp"

namespace pgaswatch::halo {
namespace {

// A width of zero means the block's own width.
template <std::size_t fixed_width>
void copy_pencils(const Block& block, const Word* source, View from, Word* target, View to) {
  const std::size_t bytes = (fixed_width ? fixed_width : block.extent[0]) * sizeof(Word);
  const std::size_t pencils = block.extent[1], planes = block.extent[2];
  for (std::size_t k = 0; k < planes; ++k) {
    const Word* in = source + from.offset + k * from.plane;
    Word* out = target + to.offset + k * to.plane;
    for (std::size_t j = 0; j < pencils; ++j) {
      std::memcpy(out + j * to.pencil, in + j * from.pencil, bytes);
    }
  }
}

// Most pencils are only as long as the ghosts are deep, and a call would cost more than the copy.
void copy(const Block& block, const Word* source, View from, Word* target, View to) {
  switch (block.extent[0]) {
    case 1:
      return copy_pencils<1>(block, source, from, target, to);
    case 2:
      return copy_pencils<2>(block, source, from, target, to);
    case 4:
      return copy_pencils<4>(block, source, from, target, to);
    default:
      return copy_pencils<0>(block, source, from, target, to);
  }
}

View packed(const Block& block, std::size_t offset) {
  return {offset, block.extent[0], block.extent[0] * block.extent[1]};
}

}  // namespace

const Word* Exchange::pack(const Neighbour& neighbour, Word* outbox) const {
  enter(Phase::pack);
  std::size_t offset = neighbour.outbox;
  for (const Block& block : neighbour.send.blocks) {
    copy(block, array, block.from, outbox, packed(block, offset));
    offset += block.words();
  }
  return outbox + neighbour.outbox;
}

void Exchange::unpack(const Neighbour& neighbour, const Word* inbox) const {
  enter(Phase::unpack);
  std::size_t offset = neighbour.receive.inbox;
  for (const Block& block : neighbour.receive.blocks) {
    copy(block, inbox, packed(block, offset), array, block.to);
    offset += block.words();
  }
}

void Exchange::copy_locally() const {
  enter(Phase::local_copy);
  for (const Block& block : plan.local) copy(block, array, block.from, array, block.to);
}

}  // namespace pgaswatch::halo
