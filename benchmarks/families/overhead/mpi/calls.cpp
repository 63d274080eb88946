// MPI's counterparts: an empty probe, a generalized request, a shared window and MPI_Alloc_mem.
#include "families/overhead/overhead.hpp"
#include "harness/world.hpp"
#include "runtimes/mpi.hpp"

namespace pgaswatch::overhead {

static int describe_request(void*, MPI_Status* status) {
  MPI_Status_set_elements(status, MPI_BYTE, 0);
  return MPI_Status_set_cancelled(status, 0);
}

static int count_release(void* releases) {
  ++*static_cast<Word*>(releases);
  return MPI_SUCCESS;
}

static int ignore_cancel(void*, int) { return MPI_SUCCESS; }

static void measure_shared_query(Session& session) {
  MPI_Comm node;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &node);
  MPI_Comm_set_errhandler(node, MPI_ERRORS_RETURN);
  int me = 0, members = 0;
  MPI_Comm_rank(node, &me);
  MPI_Comm_size(node, &members);
  Word* own = nullptr;
  MPI_Win window;
  const bool allocated =
      MPI_Win_allocate_shared(64, sizeof(Word), MPI_INFO_NULL, node, &own, &window) == MPI_SUCCESS;
  if (world::sum(!allocated) > 0) {
    report_unsupported(session, "local", "the runtime has no shared windows");
  } else {
    *own = mark_of(me);
    MPI_Win_fence(MPI_MODE_NOSUCCEED, window);
    const int neighbour = (me + 1) % members;
    measure(session, "local", [=](Word times) {
      const Word mark = mark_of(neighbour);
      Word sum = 0, *word = nullptr;
      MPI_Aint bytes;
      int unit;
      for (Word i = 1; i <= times; ++i) {
        MPI_Win_shared_query(window, neighbour, &bytes, &unit, &word);
        if (*word == mark) sum += i;
      }
      return sum;
    });
  }
  if (allocated) MPI_Win_free(&window);
  MPI_Comm_free(&node);
}

static void run(Session& session) {
  measure(session, "progress", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      int found = 1;
      MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &found, MPI_STATUS_IGNORE);
      if (!found) sum += i;
    }
    return sum;
  });

  measure(session, "promise", [](Word times) {
    Word sum = 0, releases = 0;
    for (Word i = 1; i <= times; ++i) {
      MPI_Request request;
      MPI_Grequest_start(describe_request, count_release, ignore_cancel, &releases, &request);
      MPI_Grequest_complete(request);
      MPI_Wait(&request, MPI_STATUS_IGNORE);
      sum += releases;
    }
    return sum;
  });

  measure_shared_query(session);

  measure(session, "allocate", [](Word times) {
    Word sum = 0;
    for (Word i = 1; i <= times; ++i) {
      Word* block = nullptr;
      MPI_Alloc_mem(allocated_bytes, MPI_INFO_NULL, &block);
      *block = i;
      keep(block);
      sum += *block;
      MPI_Free_mem(block);
    }
    return sum;
  });
}

PGASWATCH_VARIANT(run);

}  // namespace pgaswatch::overhead
