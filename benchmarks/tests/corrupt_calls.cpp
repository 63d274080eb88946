// Preloaded into an MPI program: corrupts its collectives and its shared windows.
#define OMPI_SKIP_MPICXX 1
#include <mpi.h>

#include <cstdint>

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

int MPI_Win_shared_query(MPI_Win window, int, MPI_Aint* bytes, int* unit, void* address) {
  return PMPI_Win_shared_query(window, 0, bytes, unit, address);
}
