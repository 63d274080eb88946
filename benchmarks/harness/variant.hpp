// All that a variant's file needs of the harness. Variants are compiled again for every commit of
// a runtime, so this header includes next to nothing.
#pragma once

#include <cstddef>
#include <cstdint>

// A runtime's header may hide this with a definition of its own in namespace pgaswatch.
namespace pgaswatch_defaults {
constexpr const char* unsupported_reason = nullptr;  // why the runtime cannot run this variant
}  // namespace pgaswatch_defaults

namespace pgaswatch {

using namespace pgaswatch_defaults;

class Session;

// Registers itself when constructed.
struct Variant {
  Variant(const char* family, const char* name, void (*run)(Session&),
          const char* unsupported_reason);

  const char* family;
  const char* name;
  void (*run)(Session&);
  const char* unsupported_reason;  // why this runtime cannot run it, or null
};

// Operations handed to the runtime, and their payload.
struct Traffic {
  std::uint64_t messages = 0;
  std::uint64_t bytes = 0;
};

// Ends the variant as `unsupported`. Every rank must call it, before it allocates anything shared.
[[noreturn]] void unsupported(const char* reason);

// Whether an error is ending the launch. A destructor must then skip its collective calls, since
// the other ranks may never make theirs.
bool unwinding();

// Borrows a callable, without the compile time of <functional>.
template <class Signature>
class FunctionRef;

template <class Result, class... Arguments>
class FunctionRef<Result(Arguments...)> {
 public:
  template <class Callable>
  FunctionRef(const Callable& callable)
      : callable_(&callable), call_([](const void* erased, Arguments... arguments) -> Result {
          return (*static_cast<const Callable*>(erased))(arguments...);
        }) {}

  Result operator()(Arguments... arguments) const { return call_(callable_, arguments...); }

 private:
  const void* callable_;
  Result (*call_)(const void*, Arguments...);
};

}  // namespace pgaswatch

// The build supplies the names, from the file's path.
#define PGASWATCH_VARIANT(run)                                                                  \
  static const ::pgaswatch::Variant variant(PGASWATCH_FAMILY_NAME, PGASWATCH_VARIANT_NAME, run, \
                                            ::pgaswatch::unsupported_reason)
