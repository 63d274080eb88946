// A family for the tests, whose variants misbehave.
#pragma once

#include "harness/variant.hpp"

namespace pgaswatch::faults {

// One series, with two phases. The last rank sleeps through the second.
void measure(Session& session);

}  // namespace pgaswatch::faults
