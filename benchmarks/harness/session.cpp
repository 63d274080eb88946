#include "harness/session.hpp"

#include <algorithm>
#include <set>
#include <sstream>

#include "harness/counting.hpp"
#include "harness/denial.hpp"
#include "harness/lifetime.hpp"
#include "harness/profiling.hpp"
#include "harness/sampling.hpp"
#include "harness/selection.hpp"
#include "harness/world.hpp"

namespace pgaswatch {

constexpr const char* nothing_to_count = "its family has no single operation to count";

void Session::accept_settings(std::initializer_list<std::string> names) const {
  for (const auto& setting : options_.settings) {
    if (std::find(names.begin(), names.end(), setting.first) != names.end()) continue;
    std::string known;
    for (const std::string& name : names) known += " " + name;
    throw UsageError(std::string(variant_.family) + " has no setting '" + setting.first +
                     "'; it has:" + (known.empty() ? " none" : known));
  }
}

std::optional<long> Session::integer_setting(const std::string& name, long least, long most) const {
  const auto text = text_setting(name);
  if (!text) return std::nullopt;
  return parse_integer(name, *text, least, most);
}

std::optional<std::string> Session::text_setting(const std::string& name) const {
  const auto found = options_.settings.find(name);
  if (found == options_.settings.end()) return std::nullopt;
  return found->second;
}

std::vector<std::size_t> Session::bytes_setting(std::vector<std::size_t> usual) const {
  constexpr long word = sizeof(std::uint64_t), most = 64 << 20;
  const auto text = text_setting("bytes");
  if (!text) return usual;
  std::set<std::size_t> sizes;
  std::istringstream parts(*text + ',');
  for (std::string part; std::getline(parts, part, ',');) {
    const long bytes = parse_integer("bytes", part, word, most);
    if (bytes % word) throw UsageError("bytes takes multiples of 8, not '" + part + "'");
    sizes.insert(bytes);
  }
  return {sizes.begin(), sizes.end()};
}

bool Session::wants(const Series& series) const {
  return is_selected(series, options_.series) ||
         (counts_instructions() && is_selected(counted(series), options_.series));
}

void Session::measure(const Measurement& measurement) {
  if (!wants(measurement.series) && !(measurement.rate && wants(*measurement.rate))) return;
  if (counts_instructions()) return count(measurement);
  const Samples samples = options_.profiler == Profiler::perf
                              ? take_samples_with_perf(measurement, options_, placement_.cores)
                              : take_samples(measurement, options_, placement_.cores);
  const bool too_many_threads = world::sum(measurement.threads > placement_.cores) > 0;
  report(measurement, measurement.series, samples, too_many_threads);
  if (measurement.rate) report(measurement, *measurement.rate, samples, too_many_threads);
}

void Session::count(const Measurement& measurement) {
  const bool is_profiled = options_.profiler == Profiler::valgrind;
  if (measurement.operations == 0 && !is_profiled) {
    return report_unsupported(measurement.series, nothing_to_count);
  }
  const Counts counts = take_counts(measurement);
  if (is_profiled) save_valgrind_profile(counts, options_);
  if (counts.waits) {
    return report_unsupported(measurement.series, "it waits for another rank; count it on 1 rank");
  }
  print_values(counted(measurement.series), counts.samples, counts.verdict);
}

bool Session::wants_figure(const Series& series) const {
  if (counts_instructions()) report_unsupported(series, nothing_to_count);
  return wants(series) && !counts_instructions();
}

void Session::report_figure(const Series& series, double value, const Verdict& verdict) {
  if (wants_figure(series)) print_values(series, {value}, verdict);
}

void Session::report_time_to_stop(const Series& series) const {
  if (!wants_figure(series) || world::rank() != 0) return;
  lifetime::after_stop([result = begin_result(series, "ok")](double seconds) mutable {
    result.add("samples", std::vector{seconds});
    print_own_line(result);
  });
}

void Session::print_values(const Series& series, const std::vector<double>& values,
                           const Verdict& verdict) {
  const bool right = verdict.error.empty();
  JsonObject result = begin_result(series, right ? "ok" : "wrong");
  if (right) {
    result.add("samples", values);
  } else {
    any_wrong_ = true;
    result.add("message", verdict.error);
  }
  result.add("check", verdict.check);
  print_line(result);
}

void Session::report(const Measurement& measurement, const Series& series, Samples samples,
                     bool too_many_threads) {
  const bool right = samples.verdict.error.empty();
  JsonObject result = begin_result(series, right ? "ok" : "wrong", too_many_threads);
  if (right) {
    if (series.is_rate()) {
      for (double& sample : samples.seconds) sample = series.work / sample;
    }
    JsonObject phases;
    for (std::size_t i = 0; i < samples.phases.size(); ++i) {
      phases.add(measurement.phases[i], samples.phases[i]);
    }
    result.add("samples", samples.seconds);
    result.add("phases", phases);
    result.add("counts", JsonObject{{"messages", samples.traffic.messages},
                                    {"bytes", samples.traffic.bytes}});
    JsonObject levels, sizes;
    for (std::size_t i = 0; i < samples.levels.size(); ++i) {
      levels.add(std::to_string(i), samples.levels[i]);
    }
    for (const auto& [bytes, count] : samples.message_sizes)
      sizes.add(std::to_string(bytes), count);
    if (measurement.level_seconds) result.add("levels", levels);
    if (measurement.message_sizes) result.add("message_sizes", sizes);
    if (samples.denied) {
      const bool oversubscribed = placement_.oversubscribed || too_many_threads;
      result.add("denied", *samples.denied);
      result.add("disturbed", !oversubscribed && *samples.denied > max_denied_share);
    }
  } else {
    any_wrong_ = true;
    result.add("message", samples.verdict.error);
  }
  result.add("check", samples.verdict.check);
  print_line(result);
}

void Session::report_failure(const std::string& reason) const {
  JsonObject result = begin_result({"launch", {}}, "failed");
  result.add("message", reason);
  print_line(result);
}

void Session::report_unsupported(const Series& series, const std::string& reason) const {
  const bool is_whole_variant = series.metric == "launch";
  if (!is_whole_variant && !wants(series)) return;
  const bool is_count = counts_instructions() && !is_whole_variant;
  JsonObject result = begin_result(is_count ? counted(series) : series, "unsupported");
  result.add("message", reason);
  print_line(result);
}

JsonObject Session::begin_result(const Series& series, const char* status,
                                 bool too_many_threads) const {
  const bool lacks_cores = placement_.oversubscribed || too_many_threads;
  const bool is_timed = !counts_instructions() && series.unit != "B";
  return {{"benchmark", variant_.family},
          {"variant", variant_.name},
          {"metric", series.metric},
          {"params", series.params},
          {"ranks", world::ranks()},
          {"nodes", placement_.nodes},
          {"unit", series.unit},
          {"better", series.is_rate() ? "higher" : "lower"},
          {"oversubscribed", lacks_cores && is_timed},
          {"status", status}};
}

}  // namespace pgaswatch
