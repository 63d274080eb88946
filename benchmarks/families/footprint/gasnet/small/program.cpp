// A fixed program, whose build is measured. A change to it makes a step in those series.
#define GASNET_ALLOW_OPTIMIZED_DEBUG 1
#include <gasnetex.h>
// This needs the one above.
#include <gasnet_coll.h>

int main(int argc, char** argv) {
  gex_Client_t client;
  gex_EP_t endpoint;
  gex_TM_t team;
  gex_Segment_t segment;
  gex_Client_Init(&client, &endpoint, &team, "SMALL", &argc, &argv, 0);
  gex_Segment_Attach(&segment, team, GASNET_PAGESIZE);
  const gex_Rank_t ranks = gex_TM_QuerySize(team), next = (gex_TM_QueryRank(team) + 1) % ranks;
  void* word = nullptr;
#if GEX_SPEC_VERSION_MAJOR > 0 || GEX_SPEC_VERSION_MINOR >= 13
  gex_Event_Wait(gex_EP_QueryBoundSegmentNB(team, next, &word, nullptr, nullptr, 0));
#else
  gex_Segment_QueryBound(team, next, &word, nullptr, nullptr);
#endif
  gex_RMA_PutBlockingVal(team, next, word, 1, 8, 0);
  uint64_t sum = gex_RMA_GetBlockingVal(team, next, word, 8, 0);
  gex_Event_Wait(
      gex_Coll_ReduceToAllNB(team, &sum, &sum, GEX_DT_U64, 8, 1, GEX_OP_ADD, nullptr, nullptr, 0));
  gex_Event_Wait(gex_Coll_BarrierNB(team, 0));
  return sum == ranks ? 0 : 1;
}
