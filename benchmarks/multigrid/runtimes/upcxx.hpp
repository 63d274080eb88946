// What the solvers' UPC++ variants have in common.
#pragma once

#include <array>

#include "multigrid/exchange.hpp"
#include "runtimes/upcxx.hpp"

namespace pgaswatch::multigrid {

using Heaps = SharedArrays<double>;

inline constexpr auto all_reduce = [](double* values, int count) {
  upcxx::reduce_all(values, values, count, upcxx::op_fast_add).wait();
};

// Calls put(send, done) for each send. The first barrier says that the targets may be overwritten,
// and the second that they have been.
template <class Put>
void put_between_barriers(const Exchange& exchange, const Put& put) {
  exchange.enter(Phase::sync);
  upcxx::barrier();
  exchange.enter(Phase::put);
  upcxx::promise<> done;
  for (const Message& send : exchange.sends) put(send, done);
  exchange.enter(Phase::sync);
  done.finalize().wait();
  upcxx::barrier();
}

// One put for each contiguous row. Inlined into the exchange, it is several percent slower.
[[gnu::noinline]] inline void put_pencils(const Exchange& exchange, const Message& send,
                                          upcxx::global_ptr<double> target,
                                          upcxx::promise<>& done) {
  const auto [words, rows, planes] = send.size();
  for (long k = 0; k < planes; ++k) {
    for (long j = 0; j < rows; ++j) {
      upcxx::rput(exchange.heap + send.from.at(j, k), target + send.to.at(j, k), words,
                  upcxx::operation_cx::as_promise(done));
      exchange.count(words);
    }
  }
}

// A view's shape, as rput_strided takes it.
inline std::array<std::ptrdiff_t, 3> byte_strides(const View& view) {
  constexpr std::ptrdiff_t word = sizeof(double);
  return {word, word * view.pencil, word * view.plane};
}

inline std::array<std::size_t, 3> extents(const View& view) {
  const Point size = view.domain.size();
  return {std::size_t(size[0]), std::size_t(size[1]), std::size_t(size[2])};
}

}  // namespace pgaswatch::multigrid
