#include "multigrid/exchange_runner.hpp"

#include <cstring>
#include <utility>

#include "harness/world.hpp"

namespace pgaswatch::multigrid {
namespace {

// One-to-one in each argument, so a change to any single word changes the final hash.
std::uint64_t absorb(std::uint64_t hash, std::uint64_t word) {
  hash = (hash ^ word) * 0x9e3779b97f4a7c15;
  return hash ^ hash >> 32;
}

}  // namespace

void ExchangeRunner::begin(std::size_t levels, PhaseClock* clock, bool auditing) {
  level_seconds_.assign(levels, 0);
  tally_ = {};
  clock_ = clock;
  auditing_ = auditing;
  balance_ = 0;
}

void ExchangeRunner::enter(Phase phase) {
  if (clock_) clock_->enter(static_cast<std::size_t>(phase));
}

void ExchangeRunner::exchange(const Plan& plan, std::size_t level) {
  if (!plan.needed) return;
  ++exchanges_;
  if (auditing_) {
    for (const Message& send : plan.sends) balance_ += hash(send, send.from, send.peer);
  }
  enter(Phase::put);
  const double start = now();
  if (plan.own_part) copy_cells(heap_, plan.own_part->from, heap_, plan.own_part->to);
  deliver_({plan.sends, plan.receives, exchanges_, heap_, clock_, tally_});
  level_seconds_[level] += now() - start;
  enter(Phase::compute);
  if (auditing_) {
    const int me = world::rank();
    for (const Message& receive : plan.receives) balance_ -= hash(receive, receive.to, me);
  }
}

void ExchangeRunner::sum(double* values, int count) {
  enter(Phase::sync);
  sum_(values, count);
  enter(Phase::compute);
}

void ExchangeRunner::in_bottom_phase(FunctionRef<void()> solve) {
  enter(Phase::bottom);
  PhaseClock* const clock = std::exchange(clock_, nullptr);
  solve();
  clock_ = clock;
  enter(Phase::compute);
}

bool ExchangeRunner::audit_balances() const { return world::sum(balance_) == 0; }

std::uint64_t ExchangeRunner::hash(const Message& message, const View& view, int receiver) const {
  std::uint64_t hash = absorb(absorb(absorb(0, exchanges_), receiver), message.slot);
  const Point size = message.size();
  for (long k = 0; k < size[2]; ++k) {
    for (long j = 0; j < size[1]; ++j) {
      for (long i = 0; i < size[0]; ++i) {
        std::uint64_t bits;
        std::memcpy(&bits, heap_ + view.at(j, k) + i, sizeof bits);
        hash = absorb(hash, bits);
      }
    }
  }
  return hash;
}

}  // namespace pgaswatch::multigrid
