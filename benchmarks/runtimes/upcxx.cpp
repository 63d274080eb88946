#include "harness/world.hpp"
#include "runtimes/upcxx_library.hpp"

namespace pgaswatch::world {

void start(int&, char**&) { upcxx::init(); }
void stop() { upcxx::finalize(); }

int rank() { return upcxx::rank_me(); }
int ranks() { return upcxx::rank_n(); }
void barrier() { upcxx::barrier(); }

void sum_each(std::uint64_t* values, std::size_t count) {
  upcxx::reduce_all(values, values, count, upcxx::op_fast_add).wait();
}

void max_each(double* values, std::size_t count) {
  upcxx::reduce_all(values, values, count, upcxx::op_fast_max).wait();
}

}  // namespace pgaswatch::world
