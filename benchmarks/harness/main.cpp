// Runs the chosen variants in turn. Exit status: 2 for bad usage, 3 for an error or a wrong answer.
#include <alloca.h>
#include <link.h>

#include <cstdio>
#include <cstdlib>

#include "harness/counter.hpp"
#include "harness/heap.hpp"
#include "harness/layout.hpp"
#include "harness/lifetime.hpp"
#include "harness/registry.hpp"
#include "harness/session.hpp"
#include "harness/world.hpp"

namespace pgaswatch {
namespace {

std::vector<std::string> loaded_libraries() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* object, std::size_t, void* found) {
        if (*object->dlpi_name) {
          static_cast<std::vector<std::string>*>(found)->push_back(object->dlpi_name);
        }
        return 0;
      },
      &paths);
  return paths;
}

std::string advice(const HeapTooSmall& heap) {
  return std::string("the shared heap is too small; set ") + heap.variable + " to " +
         std::to_string(heap.megabytes) + "M or more";
}

// Returns the heap that the variant needs, if it got less.
std::optional<HeapTooSmall> run_variant(const Variant& variant, Session& session) {
  try {
    if (variant.unsupported_reason) unsupported(variant.unsupported_reason);
    if (session.counts_instructions() && !counter::name()) {
      unsupported("this machine has no hardware counter of instructions; install Valgrind");
    }
    variant.run(session);
  } catch (const Unsupported& reason) {
    session.report_unsupported({"launch", {}}, reason.what());
  } catch (const HeapTooSmall& heap) {
    session.report_failure(advice(heap));
    return heap;
  }
  return std::nullopt;
}

// Returns whether every variant could run, and every answer was right.
[[gnu::noinline]] bool run_variants(const std::vector<const Variant*>& variants,
                                    const Options& options) {
  if (options.events) print_line({{"event", "libraries"}, {"paths", loaded_libraries()}});
  const Placement placement = find_placement();
  if (options.events) print_line({{"event", "placement"}, {"hosts", describe_hosts()}});
  bool right = true;
  HeapTooSmall largest{"", 0};
  for (const Variant* variant : variants) {
    // The barriers keep a crash on any rank between its variant's two events.
    if (options.events) print_line({{"event", "begin"}, {"variant", variant->name}});
    world::barrier();
    Session session(*variant, options, placement);
    if (const auto heap = run_variant(*variant, session)) {
      if (options.events) {
        print_line({{"event", "heap"}, {"variant", variant->name}, {"megabytes", heap->megabytes}});
      }
      if (heap->megabytes > largest.megabytes) largest = *heap;
    }
    right = right && !session.any_wrong();
    world::barrier();
    if (options.events) print_line({{"event", "end"}, {"variant", variant->name}});
  }
  if (largest.megabytes == 0) return right;
  if (world::rank() == 0) std::fprintf(stderr, "%s\n", advice(largest).c_str());
  return false;
}

int run_program(int argc, char** argv) {
  const Options options = parse_options(argc, argv);
  const std::vector<const Variant*> variants = select_variants(options.variants);
  if (options.help) {
    std::fputs(usage, stdout);
    return 0;
  }
  if (options.list) {
    for (const Variant* variant : variants) std::puts(variant->name);
    return 0;
  }
  if (options.count_instructions) counter::choose(options, argv);
  if (options.layout) layout::choose(*options.layout);
  [[maybe_unused]] void* volatile stack_padding = alloca(layout::next_offset(16));
  lifetime::start(argc, argv);
  const bool right = run_variants(variants, options);
  lifetime::stop();
  // With --events the caller reads each result's status, and treats a nonzero exit as a crash.
  return right || options.events ? 0 : 3;
}

// Skips the exit handlers, in which a runtime would wait for ranks that are not coming.
[[noreturn]] void fail(const char* program, const char* message, int status) {
  std::fprintf(stderr, "%s: %s\n", program, message);
  std::_Exit(status);
}

}  // namespace
}  // namespace pgaswatch

int main(int argc, char** argv) {
  try {
    return pgaswatch::run_program(argc, argv);
  } catch (const pgaswatch::UsageError& error) {
    pgaswatch::fail(argv[0], error.what(), 2);
  } catch (const std::bad_alloc&) {
    pgaswatch::fail(argv[0], "out of memory; choose a smaller size or more nodes", 3);
  } catch (const std::exception& error) {
    pgaswatch::fail(argv[0], error.what(), 3);
  }
}
