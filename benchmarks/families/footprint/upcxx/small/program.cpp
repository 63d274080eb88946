// A fixed program, whose build is measured. A change to it makes a step in those series.
#include <upcxx/upcxx.hpp>

int main() {
  upcxx::init();
  const int next = (upcxx::rank_me() + 1) % upcxx::rank_n();
  upcxx::dist_object<upcxx::global_ptr<long>> words(upcxx::new_<long>(0));
  const upcxx::global_ptr<long> word = words.fetch(next).wait();
  const long got = upcxx::rput(1L, word).then([=] { return upcxx::rget(word); }).wait();
  const long echoed = upcxx::rpc(next, [](long value) { return value; }, got).wait();
  const bool right = upcxx::reduce_all(echoed, upcxx::op_fast_add).wait() == upcxx::rank_n();
  upcxx::finalize();
  return right ? 0 : 1;
}
