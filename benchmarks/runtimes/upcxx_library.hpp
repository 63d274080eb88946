// The wrapper passes UPC++'s headers with -I. Their warnings are not ours.
#pragma once
#pragma GCC system_header

#include <upcxx/upcxx.hpp>
