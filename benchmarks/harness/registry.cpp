#include "harness/registry.hpp"

#include <map>

#include "harness/options.hpp"

namespace pgaswatch {
namespace {

std::map<std::string, const Variant*>& registry() {
  static std::map<std::string, const Variant*> variants;
  return variants;
}

}  // namespace

Variant::Variant(const char* family, const char* name, void (*run)(Session&),
                 const char* unsupported_reason)
    : family(family), name(name), run(run), unsupported_reason(unsupported_reason) {
  registry()[name] = this;
}

void unsupported(const char* reason) { throw Unsupported(reason); }

bool unwinding() { return std::uncaught_exceptions() > 0; }

std::vector<const Variant*> select_variants(const std::vector<std::string>& names) {
  std::vector<const Variant*> selected;
  std::string known;
  for (const auto& [name, variant] : registry()) {
    if (names.empty()) selected.push_back(variant);
    known += " " + name;
  }
  for (const std::string& name : names) {
    const auto found = registry().find(name);
    if (found == registry().end()) {
      throw UsageError("no variant '" + name + "' in this program, which has:" + known);
    }
    selected.push_back(found->second);
  }
  return selected;
}

}  // namespace pgaswatch
