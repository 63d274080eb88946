#include "families/halo/plan.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>

#include "families/halo/mesh.hpp"

namespace pgaswatch::halo {
namespace {

using Messages = std::map<int, Message>;  // by sender

// Adds the blocks that fill one face, edge or corner of a box.
void add_ghosts(const Mesh& mesh, const Box& box, const Point& direction, Messages& messages) {
  Region sources = box.cells;
  Point wrap{};  // from a source cell to its ghost
  for (const int axis : {0, 1, 2}) {
    if (direction[axis] == 0) continue;
    const long low = direction[axis] < 0 ? box.padded.low[axis] : box.cells.high[axis];
    sources.low[axis] = (low + mesh.cells()[axis]) % mesh.cells()[axis];
    sources.high[axis] = sources.low[axis] + mesh.stencil().depth;
    wrap[axis] = low - sources.low[axis];
  }
  mesh.intersect(sources, [&](const Box& source, const Region& cells) {
    const Point ghost{cells.low[0] + wrap[0], cells.low[1] + wrap[1], cells.low[2] + wrap[2]};
    Block block{source.from(cells.low), box.from(ghost), {}};
    for (const int axis : {0, 1, 2}) block.extent[axis] = cells.side(axis);
    Message& message = messages[source.owner];
    message.blocks.push_back(block);
    message.words += block.words();
  });
}

Messages messages_to(const Mesh& mesh, int receiver) {
  const long max_axes = mesh.stencil().neighbours == 6 ? 1 : 3;
  Messages messages;
  auto box = std::partition_point(mesh.boxes().begin(), mesh.boxes().end(),
                                  [=](const Box& other) { return other.owner < receiver; });
  for (; box != mesh.boxes().end() && box->owner == receiver; ++box) {
    for (long i = 0; i < 27; ++i) {
      const Point direction{i % 3 - 1, i / 3 % 3 - 1, i / 9 - 1};
      const long axes = std::abs(direction[0]) + std::abs(direction[1]) + std::abs(direction[2]);
      if (axes > 0 && axes <= max_axes) add_ghosts(mesh, *box, direction, messages);
    }
  }
  std::size_t filled = 0;
  for (auto& [sender, message] : messages) {
    if (sender == receiver) continue;
    message.inbox = filled;
    filled += message.words;
  }
  return messages;
}

}  // namespace

// A sender works out what its receiver expects, so the two cannot disagree on the order.
Plan plan_exchange(const Mesh& mesh, int rank) {
  Plan plan;
  for (auto& [sender, receive] : messages_to(mesh, rank)) {
    if (sender == rank) {
      plan.local = std::move(receive.blocks);
      continue;
    }
    const Neighbour& neighbour = plan.neighbours.emplace_back(Neighbour{
        sender, messages_to(mesh, sender).at(rank), std::move(receive), plan.outbox_words});
    plan.outbox_words += neighbour.send.words;
    plan.inbox_words += neighbour.receive.words;
  }
  return plan;
}

}  // namespace pgaswatch::halo
