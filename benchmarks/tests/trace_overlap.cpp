// Preloaded into ft's OpenSHMEM program. Prints the order of rank 0's calls to standard error:
// F for a run of transforms, P for a non-blocking put, and Q for a wait.
#include <dlfcn.h>
#include <pshmem.h>
#include <shmem.h>

#include <cstdio>
#include <string>

static std::string calls;

extern "C" void fftw_execute(void* plan) {
  static const auto real = reinterpret_cast<void (*)(void*)>(dlsym(RTLD_NEXT, "fftw_execute"));
  if (calls.empty() || calls.back() != 'F') calls += 'F';
  real(plan);
}

void shmem_putmem_nbi(void* target, const void* source, std::size_t bytes, int pe) {
  calls += 'P';
  pshmem_putmem_nbi(target, source, bytes, pe);
}

void shmem_quiet() {
  calls += 'Q';
  pshmem_quiet();
}

void shmem_finalize() {
  if (pshmem_my_pe() == 0) std::fprintf(stderr, "calls %s\n", calls.c_str());
  pshmem_finalize();
}
