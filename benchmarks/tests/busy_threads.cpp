// Preloaded into a program: seven threads that never sleep, like a runtime's progress threads.
#include <thread>

static void spin() {
  for (volatile bool spinning = true; spinning;) {
  }
}

[[gnu::constructor]] static void start_threads() {
  for (int i = 0; i < 7; ++i) std::thread(spin).detach();
}
