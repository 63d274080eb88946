// Preloaded into an MPI program: corrupts its collectives, transfers and shared windows.
#define OMPI_SKIP_MPICXX 1
#include <mpi.h>

#include <cstdint>
#include <vector>

namespace {

// The harness's own collectives are on the world, and must keep working.
bool corrupts(MPI_Comm team) { return team != MPI_COMM_WORLD; }

}  // namespace

int MPI_Barrier(MPI_Comm team) { return corrupts(team) ? MPI_SUCCESS : PMPI_Barrier(team); }

int MPI_Bcast(void* buffer, int count, MPI_Datatype type, int root, MPI_Comm team) {
  return PMPI_Bcast(buffer, count - corrupts(team), type, root, team);
}

int MPI_Allreduce(const void* source, void* result, int count, MPI_Datatype type, MPI_Op operation,
                  MPI_Comm team) {
  const int status = PMPI_Allreduce(source, result, count, type, operation, team);
  if (corrupts(team)) static_cast<std::uint64_t*>(result)[count / 2] ^= 1;
  return status;
}

int MPI_Alltoall(const void* source, int count, MPI_Datatype type, void* result, int, MPI_Datatype,
                 MPI_Comm team) {
  return PMPI_Alltoall(source, count - 1, type, result, count - 1, type, team);
}

int MPI_Sendrecv(const void* source, int count, MPI_Datatype type, int to, int tag, void* result,
                 int, MPI_Datatype, int from, int, MPI_Comm team, MPI_Status* status) {
  return PMPI_Sendrecv(source, count - 1, type, to, tag, result, count, type, from, tag, team,
                       status);
}

// Not the lowest bit, so that a flag is still raised.
int MPI_Put(const void* source, int count, MPI_Datatype type, int rank, MPI_Aint offset, int,
            MPI_Datatype, MPI_Win window) {
  const auto* const words = static_cast<const std::uint64_t*>(source);
  std::vector<std::uint64_t> copy(words, words + count);
  copy.back() ^= 1 << 20;
  PMPI_Put(copy.data(), count, type, rank, offset, count, type, window);
  return PMPI_Win_flush_local(rank, window);
}

int MPI_Get(void* result, int count, MPI_Datatype type, int rank, MPI_Aint offset, int,
            MPI_Datatype, MPI_Win window) {
  return PMPI_Get(result, count - 1, type, rank, offset, count - 1, type, window);
}

int MPI_Fetch_and_op(const void* operand, void* result, MPI_Datatype type, int rank,
                     MPI_Aint offset, MPI_Op, MPI_Win window) {
  return PMPI_Fetch_and_op(operand, result, type, rank, offset, MPI_NO_OP, window);
}

int MPI_Win_shared_query(MPI_Win window, int, MPI_Aint* bytes, int* unit, void* address) {
  return PMPI_Win_shared_query(window, 0, bytes, unit, address);
}
