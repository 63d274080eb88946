// Stateless random numbers, which are the same on every rank and in any order.
#pragma once

#include <cstdint>

namespace pgaswatch {

// SplitMix64's output for the state `key`.
constexpr std::uint64_t scramble(std::uint64_t key) {
  key += 0x9e3779b97f4a7c15;
  key = (key ^ key >> 30) * 0xbf58476d1ce4e5b9;
  key = (key ^ key >> 27) * 0x94d049bb133111eb;
  return key ^ key >> 31;
}

}  // namespace pgaswatch
