#include "families/threads/threads.hpp"

#include <algorithm>
#include <atomic>
#include <thread>

#include "harness/session.hpp"
#include "harness/tally.hpp"

namespace pgaswatch::threads {
namespace {

// Threads that are started untimed, and wait to be released. They are used once.
class Helpers {
 public:
  void start(int count, std::function<void(int thread)> work) {
    is_released_ = false;
    waiting_ = 0;
    for (int thread = 1; thread <= count; ++thread) {
      threads_.emplace_back([this, work, thread] {
        ++waiting_;
        while (!is_released_) std::this_thread::yield();
        work(thread);
      });
    }
    while (waiting_ < count) std::this_thread::yield();
  }

  void release() { is_released_ = true; }

  void join() {
    for (std::thread& thread : threads_) thread.join();
    threads_.clear();
  }

 private:
  std::vector<std::thread> threads_;
  std::atomic<bool> is_released_{false};
  std::atomic<int> waiting_{0};
};

Series rate_of(int threads) {
  return {"message_rate", {{"threads", threads}}, "messages/s", 1.0 * threads * window};
}

void measure_with(int threads, Session& session, Word* words, FunctionRef<void(Stream)> loop,
                  FunctionRef<void()> synchronise) {
  const int target = world::ranks() - 1;
  const bool is_origin = world::rank() == 0;
  std::vector<Word> source(threads * window);
  write_pattern(source.data(), source.size());
  std::uint64_t rounds = 0;
  const auto work = [&](int thread) {
    loop({thread, target, &source[thread * window], thread * window, rounds});
  };
  Helpers helpers;

  Measurement measurement;
  measurement.series = rate_of(threads);
  measurement.threads = is_origin ? threads : 1;
  measurement.calibrate = true;
  measurement.prepare = [&] {
    std::fill_n(words, source.size(), 0);
    synchronise();
    if (is_origin) helpers.start(threads - 1, work);
  };
  measurement.run = [&](std::uint64_t times, PhaseClock&) {
    if (!is_origin) return Traffic{};
    rounds = times;
    helpers.release();
    work(0);
    helpers.join();
    return Traffic{source.size(), source.size() * sizeof(Word)};
  };
  measurement.verify = [&](std::uint64_t) {
    synchronise();
    Tally tally;
    if (world::rank() == target) tally.expect_pattern(words, source.size());
    return tally.verdict_of_all_ranks();
  };
  session.measure(measurement);
}

}  // namespace

int most_threads(const Session& session) {
  session.accept_settings({});
  if (!world::threads_call) return 1;
  const int limit = session.size() == Size::smoke ? 2 : 64;
  const int cores = world::sum(world::rank() == 0 ? session.placement().cores : 0);
  return std::clamp(cores, 2, limit);
}

void measure(Session& session, Word* words, FunctionRef<void(Stream)> loop,
             FunctionRef<void()> synchronise) {
  for (int threads = 1, most = most_threads(session); threads <= most; threads *= 2) {
    measure_with(threads, session, words, loop, synchronise);
  }
}

void report_unsupported(Session& session, const char* reason) {
  for (int threads = 1, most = most_threads(session); threads <= most; threads *= 2) {
    session.report_unsupported(rate_of(threads), reason);
  }
}

}  // namespace pgaswatch::threads
