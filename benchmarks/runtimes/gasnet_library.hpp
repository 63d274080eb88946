// GASNet-EX's headers. Their warnings are not ours.
#pragma once
#pragma GCC system_header

// A debugging build of GASNet otherwise refuses an optimised client.
#define GASNET_ALLOW_OPTIMIZED_DEBUG 1

#include <gasnetex.h>
// These need the one above.
#include <gasnet_coll.h>
#include <gasnet_ratomic.h>
#include <gasnet_tools.h>
#include <gasnet_vis.h>
