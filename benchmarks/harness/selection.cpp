#include "harness/selection.hpp"

#include <algorithm>
#include <sstream>

namespace pgaswatch {
namespace {

bool has_param(const Series& series, const std::string& setting) {
  const std::size_t equals = setting.find('=');
  if (equals == std::string::npos) return false;
  std::string members = series.params.text();
  members.front() = members.back() = ',';
  const std::string start = ',' + Json(setting.substr(0, equals)).text() + ':';
  const std::string value = setting.substr(equals + 1);
  return members.find(start + value + ',') != std::string::npos ||
         members.find(start + Json(value).text() + ',') != std::string::npos;
}

bool matches(const Series& series, const std::string& selector) {
  std::istringstream parts(selector);
  std::string part;
  if (!std::getline(parts, part, ',') || part != series.metric) return false;
  while (std::getline(parts, part, ',')) {
    if (!has_param(series, part)) return false;
  }
  return true;
}

}  // namespace

bool is_selected(const Series& series, const std::vector<std::string>& selectors) {
  return selectors.empty() ||
         std::any_of(selectors.begin(), selectors.end(),
                     [&](const std::string& selector) { return matches(series, selector); });
}

}  // namespace pgaswatch
