// Preloaded into a program: replaces the kernel's scheduling statistics, as FAKE_PROC says.
#include <dlfcn.h>
#include <pthread.h>

#include <cstdio>
#include <cstdlib>
#include <ctime>
#include <string>
#include <thread>

namespace {

std::FILE* holding(const std::string& text) {
  std::FILE* const file = fmemopen(nullptr, text.size() + 1, "w+");
  std::fputs(text.c_str(), file);
  std::rewind(file);
  return file;
}

std::string statistics(long steal_ticks) {
  std::string text = "cpu  1 1 1 1 1 1 1 1 0 0\n";
  for (int core = 0; core < 1024; ++core) {
    text += "cpu" + std::to_string(core) + " 1 1 1 1 1 1 1 " + std::to_string(steal_ticks) + " 0\n";
  }
  return text + "intr 0\n";
}

void spin() {
  for (volatile bool spinning = true; spinning;) {
  }
}

// Starts a thread that never sleeps, like a runtime's progress thread. On one core of a quiet
// machine, the main thread waits for as long as that one runs.
long long nanoseconds_of_own_thread() {
  static std::thread* const spinner = new std::thread(spin);
  clockid_t clock;
  pthread_getcpuclockid(spinner->native_handle(), &clock);
  timespec time;
  clock_gettime(clock, &time);
  return time.tv_sec * 1000000000LL + time.tv_nsec;
}

}  // namespace

extern "C" std::FILE* fopen(const char* name, const char* access) {
  static const auto real = reinterpret_cast<decltype(&fopen)>(dlsym(RTLD_NEXT, "fopen"));
  static long wait_reads, steal_reads;
  const std::string path = name, fake = std::getenv("FAKE_PROC");
  if (path == "/proc/thread-self/schedstat") {
    if (fake == "no-file") return nullptr;
    if (fake == "zeros") return holding("0 0 0\n");
    if (fake == "own-thread")
      return holding("1 " + std::to_string(nanoseconds_of_own_thread()) + " 1\n");
    // Each run reads twice, and the fourth run is among the samples.
    const bool interrupted = fake == "one-interruption" && ++wait_reads >= 8;
    return holding(interrupted ? "1 9000000000 1\n" : "1 0 1\n");
  }
  if (path == "/proc/stat") {
    const long step = fake == "one-tick" ? 1 : fake == "much-steal" ? 10000 : 0;
    return holding(statistics(step * ++steal_reads));
  }
  return real(name, access);
}
