// A benchmark program's command line.
#pragma once

#include <map>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace pgaswatch {

struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Size { smoke, nightly, paper };

struct Options {
  Size size = Size::smoke;
  std::vector<std::string> variants;
  std::optional<long> samples;
  std::map<std::string, std::string> settings;
  bool events = false;
  bool list = false;
  bool help = false;
};

extern const char* const usage;

Options parse_options(int argc, char** argv);

// `subject` names the value in the error.
long parse_integer(const std::string& subject, const std::string& text, long least, long most);

}  // namespace pgaswatch
