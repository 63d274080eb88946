#include "runtimes/gasnet.hpp"

#include <algorithm>
#include <stdexcept>
#include <string>

#include "harness/layout.hpp"
#include "harness/world.hpp"

#ifdef PGASWATCH_GASNET_PREFIX
// gasnet-run looks for the conduit's spawner there.
extern "C" [[gnu::used]] const char pgaswatch_gasnet_prefix[] =
    "$PgaswatchGASNetPrefix: " PGASWATCH_GASNET_PREFIX " $";
#endif

namespace pgaswatch {
namespace {

constexpr const char* heap_variable = "GASNET_MAX_SEGSIZE";
// Without the variable, GASNet offers most of the node's memory, and some conduits would pin it.
constexpr std::uintptr_t default_segment_bytes = 128 << 20;
constexpr std::size_t cache_line = 64;

gex_EP_t endpoint;
gex_Segment_t segment;
std::size_t used_bytes = 0;

void require(int status, const char* call) {
  if (status != GASNET_OK) {
    throw std::runtime_error(std::string(call) + " failed: " + gasnet_ErrorDesc(status));
  }
}

void attach_segment() {
  const std::uintptr_t most = gasnet_getMaxLocalSegmentSize();
  const auto bytes = gasnet_getenv(heap_variable) ? most : std::min(most, default_segment_bytes);
  require(gex_Segment_Attach(&segment, gasnet::everyone, bytes), "gex_Segment_Attach");
}

// A rank that spins would keep the one that it waits for off the core.
void yield_if_oversubscribed() {
  gex_Rank_t ranks_on_host = 1;
  gex_System_QueryHostInfo(nullptr, &ranks_on_host, nullptr);
  const gex_Rank_t cores = gasnett_cpu_count();
  if (cores > 0 && ranks_on_host > cores) gasnet_set_waitmode(GASNET_WAIT_BLOCK);
}

void* free_space(std::size_t offset, std::size_t bytes) {
  if (offset + bytes > gex_Segment_QuerySize(segment)) return nullptr;
  return static_cast<char*>(gex_Segment_QueryAddr(segment)) + offset;
}

template <class T>
void reduce_each(T* values, std::size_t count, gex_DT_t type, gex_OP_t operation) {
  if (count == 0) return;
  gex_Event_Wait(gex_Coll_ReduceToAllNB(gasnet::everyone, values, values, type, sizeof(T), count,
                                        operation, nullptr, nullptr, 0));
}

}  // namespace

namespace gasnet {

gex_TM_t everyone;

SegmentBase segment_of(int rank) {
  void *owners = nullptr, *mapped = nullptr;
#if GEX_SPEC_VERSION_MAJOR > 0 || GEX_SPEC_VERSION_MINOR >= 13
  gex_Event_Wait(gex_EP_QueryBoundSegmentNB(everyone, rank, &owners, &mapped, nullptr, 0));
#else
  gex_Segment_QueryBound(everyone, rank, &owners, &mapped, nullptr);
#endif
  return {static_cast<char*>(owners), static_cast<char*>(mapped)};
}

gex_AM_Index_t register_handler(gex_AM_Fn_t handler, gex_Flags_t kind, unsigned arguments) {
  gex_AM_Entry_t entry{0, handler, kind, arguments, nullptr, nullptr};
  require(gex_EP_RegisterHandlers(endpoint, &entry, 1), "gex_EP_RegisterHandlers");
  barrier();
  return entry.gex_index;
}

SegmentBlock::SegmentBlock(std::size_t bytes)
    : used_before_(used_bytes),
      offset_(used_bytes + layout::next_offset(cache_line)),
      reservation_(free_space(offset_, bytes), bytes, heap_variable) {
  used_bytes = offset_ + (bytes + cache_line - 1) / cache_line * cache_line;
}

SegmentBlock::~SegmentBlock() {
  if (!unwinding()) barrier();
  used_bytes = used_before_;
}

}  // namespace gasnet

namespace world {

void start(int& argc, char**& argv) {
  gex_Client_t client;
  require(gex_Client_Init(&client, &endpoint, &gasnet::everyone, "PGASWATCH", &argc, &argv, 0),
          "gex_Client_Init");
  yield_if_oversubscribed();
  attach_segment();
}

// GASNet ends in its exit handler, where the first rank to arrive may end the others.
void stop() { barrier(); }

int rank() { return gex_TM_QueryRank(gasnet::everyone); }
int ranks() { return gex_TM_QuerySize(gasnet::everyone); }
void barrier() { gasnet::barrier(); }

void sum_each(std::uint64_t* values, std::size_t count) {
  reduce_each(values, count, GEX_DT_U64, GEX_OP_ADD);
}

void max_each(double* values, std::size_t count) {
  reduce_each(values, count, GEX_DT_DBL, GEX_OP_MAX);
}

}  // namespace world
}  // namespace pgaswatch
