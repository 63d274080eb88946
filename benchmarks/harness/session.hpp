// The harness's interface to a family, for one variant of a launch.
#pragma once

#include <initializer_list>
#include <optional>
#include <string>
#include <vector>

#include "harness/measurement.hpp"
#include "harness/options.hpp"
#include "harness/placement.hpp"
#include "harness/sampling.hpp"

namespace pgaswatch {

class Session {
 public:
  Session(const Variant& variant, const Options& options, const Placement& placement)
      : variant_(variant), options_(options), placement_(placement) {}

  Size size() const { return options_.size; }
  bool counts_instructions() const { return options_.count_instructions; }
  const Placement& placement() const { return placement_; }

  // Refuses any other name given with --set.
  void accept_settings(std::initializer_list<std::string> names) const;
  std::optional<long> integer_setting(const std::string& name, long least, long most) const;
  std::optional<std::string> text_setting(const std::string& name) const;
  // The message sizes of `--set bytes=8,24`, in rising order, or else `usual`.
  std::vector<std::size_t> bytes_setting(std::vector<std::size_t> usual) const;

  // Collective. Samples the series and prints its result, unless --series leaves it out.
  void measure(const Measurement& measurement);
  // For what a launch can measure only once. Every rank passes the same verdict.
  void report_figure(const Series& series, double value, const Verdict& verdict);
  // Prints rank 0's time to stop the runtime, once it has.
  void report_time_to_stop(const Series& series) const;
  void report_unsupported(const Series& series, const std::string& reason) const;
  void report_failure(const std::string& reason) const;  // of the variant as a whole

  // Whether --series selects it.
  bool wants(const Series& series) const;
  bool any_wrong() const { return any_wrong_; }

 private:
  // Reports a series that is not sampled as unsupported, if instructions are being counted.
  bool wants_figure(const Series& series) const;
  void count(const Measurement& measurement);
  void print_values(const Series& series, const std::vector<double>& values,
                    const Verdict& verdict);
  // `too_many_threads` says that some rank had more threads than cores.
  void report(const Measurement& measurement, const Series& series, Samples samples,
              bool too_many_threads);
  JsonObject begin_result(const Series& series, const char* status,
                          bool too_many_threads = false) const;

  const Variant& variant_;
  const Options& options_;
  const Placement& placement_;
  bool any_wrong_ = false;
};

}  // namespace pgaswatch
