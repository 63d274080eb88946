// Uses the put helpers that no shipped variant calls.
#include "multigrid/runtimes/upcxx.hpp"

using namespace pgaswatch::multigrid;

// Only compiled: a user's family is not linked with the multigrid library.
inline void put_twice(const Exchange& exchange, const Heaps& heaps) {
  put_between_barriers(exchange, [&](const Message& send, upcxx::promise<>& done) {
    put_pencils(exchange, send, heaps[send.peer], done);
    put_strided(exchange, send.from, heaps[send.peer], send.to, done);
  });
}

static void run(pgaswatch::Session&) {}

PGASWATCH_VARIANT(run);
