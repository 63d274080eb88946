// Starts and stops the runtime, and times both.
#pragma once

#include <functional>

namespace pgaswatch::lifetime {

void start(int& argc, char**& argv);
void stop();

// How long this rank took to start the runtime.
double start_seconds();

// `report` gets how long this rank took to stop the runtime, which it can then no longer call.
void after_stop(std::function<void(double seconds)> report);

}  // namespace pgaswatch::lifetime
