#include "harness/options.hpp"

#include <charconv>
#include <climits>

namespace pgaswatch {
namespace {

Size parse_size(const std::string& name) {
  if (name == "smoke") return Size::smoke;
  if (name == "nightly") return Size::nightly;
  if (name == "paper") return Size::paper;
  throw UsageError("--size takes smoke, nightly or paper, not '" + name + "'");
}

Profiler parse_profiler(const std::string& name) {
  if (name == "perf") return Profiler::perf;
  if (name == "valgrind") return Profiler::valgrind;
  throw UsageError("--profile takes perf or valgrind, not '" + name + "'");
}

}  // namespace

const char* const usage =
    "Start this program with its runtime's launcher. It prints one JSON result a line.\n"
    "  --size SIZE       smoke (the default), nightly or paper\n"
    "  --variant NAME    run this variant only; may be repeated\n"
    "  --series SELECTOR measure these series only, as in put_latency,bytes=8; may be repeated\n"
    "  --count-instructions  give the instructions of one operation, in place of times\n"
    "  --profile TOOL    record rank 0 with perf or valgrind; select one series\n"
    "  --profile-file F  where the profile goes\n"
    "  --samples N       take exactly N samples of each series\n"
    "  --layout SEED     move the stack, the heap and the shared buffers as the seed decides\n"
    "  --set NAME=VALUE  override one of the family's settings\n"
    "  --events          also print the loaded libraries, each variant's begin and end, and the\n"
    "                    heap that it needs if it got less\n"
    "  --list            print the variants' names; needs no launcher\n";

long parse_integer(const std::string& subject, const std::string& text, long least, long most) {
  long value = 0;
  const char* const end = text.data() + text.size();
  const auto parsed = std::from_chars(text.data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || value < least || value > most) {
    throw UsageError(subject + " takes a whole number from " + std::to_string(least) + " to " +
                     std::to_string(most) + ", not '" + text + "'");
  }
  return value;
}

Options parse_options(int argc, char** argv) {
  Options options;
  for (int i = 1; i < argc; ++i) {
    const std::string option = argv[i];
    const auto value = [&]() -> std::string {
      if (++i == argc) throw UsageError(option + " needs a value");
      return argv[i];
    };
    if (option == "--size") {
      options.size = parse_size(value());
    } else if (option == "--variant") {
      options.variants.push_back(value());
    } else if (option == "--layout") {
      options.layout = parse_integer(option, value(), 0, LONG_MAX);
    } else if (option == "--series") {
      options.series.push_back(value());
    } else if (option == "--count-instructions") {
      options.count_instructions = true;
    } else if (option == "--profile") {
      options.profiler = parse_profiler(value());
    } else if (option == "--profile-file") {
      options.profile_file = value();
    } else if (option == "--callgrind-file") {
      options.callgrind_file = parse_integer(option, value(), 0, 1 << 30);
    } else if (option == "--samples") {
      options.samples = parse_integer(option, value(), 1, 10000);
    } else if (option == "--set") {
      const std::string setting = value();
      const std::size_t equals = setting.find('=');
      if (equals == std::string::npos) {
        throw UsageError("--set takes NAME=VALUE, not '" + setting + "'");
      }
      options.settings[setting.substr(0, equals)] = setting.substr(equals + 1);
    } else if (option == "--events") {
      options.events = true;
    } else if (option == "--list") {
      options.list = true;
    } else if (option == "--help" || option == "-h") {
      options.help = true;
    } else {
      throw UsageError("unknown option '" + option + "'; see --help");
    }
  }
  if (options.profiler == Profiler::valgrind) options.count_instructions = true;
  return options;
}

}  // namespace pgaswatch
