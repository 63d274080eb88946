// Which series --series asks for.
#pragma once

#include <string>
#include <vector>

#include "harness/measurement.hpp"

namespace pgaswatch {

// A selector is a metric and any of its params, as in "put_latency,bytes=8". None selects all.
bool is_selected(const Series& series, const std::vector<std::string>& selectors);

}  // namespace pgaswatch
