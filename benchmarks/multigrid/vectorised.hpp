#pragma once

#include <cstddef>  // defines __GLIBC__

// Compiles a function for several instruction sets. The node that runs it picks one, so it does not
// matter which node built it.
#if defined(__x86_64__) && defined(__GLIBC__) && __has_attribute(target_clones)
#define PGASWATCH_VECTORISED __attribute__((target_clones("avx512f", "avx2", "default")))
#else
#define PGASWATCH_VECTORISED
#endif
