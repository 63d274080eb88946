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

enum class Profiler { none, perf, valgrind };

struct Options {
  Size size = Size::smoke;
  std::vector<std::string> variants;
  std::optional<long> samples;
  std::optional<long> layout;
  std::map<std::string, std::string> settings;
  std::vector<std::string> series;
  bool count_instructions = false;
  Profiler profiler = Profiler::none;
  std::string profile_file = "profile";
  std::optional<long> callgrind_file;  // set by the program itself, as it restarts under Valgrind
  bool events = false;
  bool list = false;
  bool help = false;
};

extern const char* const usage;

Options parse_options(int argc, char** argv);

// `subject` names the value in the error.
long parse_integer(const std::string& subject, const std::string& text, long least, long most);

}  // namespace pgaswatch
