#include "runtimes/mpi.hpp"

#include "harness/world.hpp"

namespace pgaswatch::world {

void start(int& argc, char**& argv) {
  int provided = 0;
  if (has_threads || threads_call) {
    MPI_Init_thread(&argc, &argv, threads_call ? MPI_THREAD_MULTIPLE : MPI_THREAD_FUNNELED,
                    &provided);
  } else {
    MPI_Init(&argc, &argv);
  }
}

void stop() { MPI_Finalize(); }

int rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

int ranks() {
  int ranks = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &ranks);
  return ranks;
}

void barrier() { MPI_Barrier(MPI_COMM_WORLD); }

void sum_each(std::uint64_t* values, std::size_t count) {
  MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_UINT64_T, MPI_SUM, MPI_COMM_WORLD);
}

void max_each(double* values, std::size_t count) {
  MPI_Allreduce(MPI_IN_PLACE, values, count, MPI_DOUBLE, MPI_MAX, MPI_COMM_WORLD);
}

}  // namespace pgaswatch::world
