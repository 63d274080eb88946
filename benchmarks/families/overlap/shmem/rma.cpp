// OpenSHMEM's non-blocking put and get, completed by shmem_quiet after the computation.
#include "families/overlap/overlap.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::overlap {

static void run(Session& session) {
  const SymmetricArray<Word> array(window_words(session));
  long* const window = reinterpret_cast<long*>(array.data());

  const auto put = [=](const Transfer& transfer) {
    shmem_putmem_nbi(window, transfer.local, transfer.words * sizeof(Word), transfer.target);
    transfer.meanwhile();
    shmem_quiet();
  };
  const auto get = [=](const Transfer& transfer) {
    shmem_getmem_nbi(transfer.local, window, transfer.words * sizeof(Word), transfer.target);
    transfer.meanwhile();
    shmem_quiet();
  };
  const auto fetch_add = [=](int target) -> Word {
    return shmem_long_atomic_fetch_add(window, 1, target);
  };
  const auto raise = [=](int target, std::size_t word) {
    shmem_long_p(window + word, 1, target);
    shmem_quiet();
  };
  // OpenSHMEM has no call for progress. A library that needs one makes it while a get waits.
  const auto progress = [=] {
    shmem_long_g(window, 0);
  };
  measure(session, array.data(), {put, get, fetch_add, raise, progress});
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overlap
