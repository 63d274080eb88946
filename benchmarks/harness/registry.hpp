// The variants that were linked into this program.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "harness/variant.hpp"

namespace pgaswatch {

struct Unsupported : std::runtime_error {
  using std::runtime_error::runtime_error;
};

// The variants of these names, in that order; all of them when there are no names.
std::vector<const Variant*> select_variants(const std::vector<std::string>& names);

}  // namespace pgaswatch
