// OpenSHMEM's pointers to other ranks' memory, and its symmetric heap.
#include "families/overhead/overhead.hpp"
#include "harness/world.hpp"
#include "runtimes/shmem.hpp"

namespace pgaswatch::overhead {

static void run(Session& session) {
  const SymmetricArray<Word> array(1);
  Word* const word = array.data();
  const int me = shmem_my_pe(), next = (me + 1) % shmem_n_pes();
  *word = mark_of(me);
  const int neighbour = shmem_ptr(word, next) ? next : me;

  if (world::sum(!shmem_ptr(word, neighbour)) > 0) {
    report_unsupported(session, "local", "the runtime gives no pointer to symmetric memory");
  } else {
    measure(session, "local", [=](Word times) {
      const Word mark = mark_of(neighbour);
      Word sum = 0;
      for (Word i = 1; i <= times; ++i) {
        if (*static_cast<Word*>(shmem_ptr(word, neighbour)) == mark) sum += i;
      }
      return sum;
    });
  }

  // Both calls are collective, and each includes a barrier.
  measure(session, "allocate", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      Word* block = static_cast<Word*>(shmem_malloc(allocated_bytes));
      if (!block) break;
      *block = i;
      keep(block);
      sum += *block;
      shmem_free(block);
    }
    return sum;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overhead
