#include "harness/session.hpp"

#include <algorithm>

#include "harness/denial.hpp"
#include "harness/sampling.hpp"
#include "harness/world.hpp"

namespace pgaswatch {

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

void Session::measure(const Measurement& measurement) {
  const Samples samples = take_samples(measurement, options_, placement_.cores);
  const bool too_many_threads = world::sum(measurement.threads > placement_.cores) > 0;
  report(measurement, measurement.series, samples, too_many_threads);
  if (measurement.rate) report(measurement, *measurement.rate, samples, too_many_threads);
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
  JsonObject result = begin_result(series, "unsupported");
  result.add("message", reason);
  print_line(result);
}

JsonObject Session::begin_result(const Series& series, const char* status,
                                 bool too_many_threads) const {
  return {{"benchmark", variant_.family},
          {"variant", variant_.name},
          {"metric", series.metric},
          {"params", series.params},
          {"ranks", world::ranks()},
          {"nodes", placement_.nodes},
          {"unit", series.unit},
          {"better", series.is_rate() ? "higher" : "lower"},
          {"oversubscribed", placement_.oversubscribed || too_many_threads},
          {"status", status}};
}

}  // namespace pgaswatch
