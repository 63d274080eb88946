#include "families/rma/sizes.hpp"

namespace pgaswatch::rma {
namespace {

constexpr std::size_t KiB = 1024;
constexpr std::size_t MiB = 1024 * KiB;
constexpr std::size_t max_bytes_in_flight = 32 * MiB;  // to one peer, whose window holds them all

std::vector<FloodShape> combinations(const std::vector<std::size_t>& sizes,
                                     const std::vector<int>& depths,
                                     const std::vector<int>& peer_counts) {
  std::vector<FloodShape> shapes;
  for (const int peers : peer_counts) {
    for (const int depth : depths) {
      for (const std::size_t bytes : sizes) {
        if (bytes * depth <= max_bytes_in_flight) shapes.push_back({bytes, depth, peers});
      }
    }
  }
  return shapes;
}

std::vector<std::size_t> usual_bytes(Size size) {
  if (size == Size::smoke) return {8, 4 * KiB};
  if (size == Size::nightly) return {8, 64, 512, 4 * KiB, 32 * KiB, 256 * KiB, MiB, 4 * MiB};
  std::vector<std::size_t> sizes;
  for (std::size_t bytes = 8; bytes <= 4 * MiB; bytes *= 2) sizes.push_back(bytes);
  return sizes;
}

}  // namespace

std::vector<std::size_t> transfer_bytes(const Session& session) {
  return session.bytes_setting(usual_bytes(session.size()));
}

std::vector<FloodShape> flood_shapes(const Session& session) {
  if (session.size() == Size::paper) {
    return combinations(transfer_bytes(session), {1, 8, 64}, {1, 2, 4, 8});
  }
  if (session.size() == Size::smoke && !session.text_setting("bytes")) {
    return {{8, 64, 1}, {4 * KiB, 8, 1}, {4 * KiB, 8, 2}};
  }
  return combinations(session.bytes_setting({8, 512, 32 * KiB, MiB}), {8, 64}, {1, 2, 4});
}

std::vector<PieceShape> piece_shapes(Size size) {
  if (size == Size::smoke) return {{64, 8}};
  if (size == Size::nightly) return {{64, 8}, {4096, 8}, {64, 512}};
  return {{64, 8}, {4096, 8}, {64, 512}, {4096, 512}, {64, 32 * KiB}};
}

}  // namespace pgaswatch::rma
