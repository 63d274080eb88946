// Counts the instructions that this thread runs: by a hardware counter, or else under Valgrind.
#pragma once

#include <cstdint>
#include <string>

#include "harness/options.hpp"
#include "harness/variant.hpp"

// Does nothing but call `work`. Valgrind and the readers of profiles know it by this name.
extern "C" void pgaswatch_timed_region(pgaswatch::FunctionRef<void()> work);

namespace pgaswatch::counter {

// Call before the runtime starts, since it may replace this process by Valgrind's run of it.
void choose(const Options& options, char** argv);

// "hardware" or "valgrind". Null if this machine has neither.
const char* name();

// In user mode only. One rank of a launch may call it, since forked ranks share Valgrind's output.
std::uint64_t count(FunctionRef<void()> work);

// What Callgrind wrote of the latest `count`.
const std::string& latest_callgrind_output();

}  // namespace pgaswatch::counter
