// Runs planned exchanges through a variant, and records their time, messages and checksums.
#pragma once

#include <vector>

#include "multigrid/exchange.hpp"
#include "multigrid/layout.hpp"

namespace pgaswatch::multigrid {

class ExchangeRunner {
 public:
  ExchangeRunner(double* heap, Deliver deliver, Sum sum)
      : heap_(heap), deliver_(deliver), sum_(sum) {}

  double* heap() const { return heap_; }

  // Each resets the recorded figures. An audit hashes every cell that is sent or received.
  void begin_timing(std::size_t levels, PhaseClock& clock) { begin(levels, &clock, false); }
  void begin_audit(std::size_t levels) { begin(levels, nullptr, true); }

  void exchange(const Plan& plan, std::size_t level);
  void sum(double* values, int count);

  // Whatever `solve` does counts as Phase::bottom.
  void in_bottom_phase(FunctionRef<void()> solve);

  const std::vector<double>& level_seconds() const { return level_seconds_; }
  const Tally& tally() const { return tally_; }

  // Collective. Whether each cell sent during the audit arrived at the right place, in the right
  // exchange.
  bool audit_balances() const;

 private:
  void begin(std::size_t levels, PhaseClock* clock, bool auditing);
  void enter(Phase phase);
  std::uint64_t hash(const Message& message, const View& view, int receiver) const;

  double* const heap_;
  const Deliver deliver_;
  const Sum sum_;
  long exchanges_ = 0;
  PhaseClock* clock_ = nullptr;
  std::vector<double> level_seconds_;
  Tally tally_;
  bool auditing_ = false;
  std::uint64_t balance_ = 0;
};

}  // namespace pgaswatch::multigrid
