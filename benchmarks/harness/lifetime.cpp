#include "harness/lifetime.hpp"

#include "harness/phases.hpp"
#include "harness/world.hpp"

namespace pgaswatch::lifetime {
namespace {

double seconds_to_start = 0;
std::function<void(double)> report_stop;

}  // namespace

void start(int& argc, char**& argv) {
  const double began = now();
  world::start(argc, argv);
  seconds_to_start = now() - began;
}

void stop() {
  const double began = now();
  world::stop();
  if (report_stop) report_stop(now() - began);
}

double start_seconds() { return seconds_to_start; }

void after_stop(std::function<void(double seconds)> report) { report_stop = std::move(report); }

}  // namespace pgaswatch::lifetime
