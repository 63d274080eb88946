// When a series has been sampled enough.
#pragma once

#include <algorithm>
#include <cmath>
#include <vector>

namespace pgaswatch {

inline double median(std::vector<double> values) {
  std::sort(values.begin(), values.end());
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

// Whether the median's standard error is within 2%. Launches differ by more than that, so further
// samples of this one would add little.
inline bool is_steady(const std::vector<double>& samples) {
  constexpr std::size_t fewest = 3;
  constexpr double largest_error = 0.02;
  // From the mean absolute deviation of normal samples. The median deviation of so few would often
  // be near zero by chance.
  constexpr double error_per_deviation = 1.57;
  if (samples.size() < fewest) return false;
  const double middle = median(samples), count = samples.size();
  double deviations = 0;
  for (const double sample : samples) deviations += std::abs(sample - middle);
  return error_per_deviation * deviations / (count - 1) / std::sqrt(count) <=
         largest_error * middle;
}

}  // namespace pgaswatch
