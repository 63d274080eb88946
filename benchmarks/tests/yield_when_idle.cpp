// Preloaded into ranks that share cores. A runtime polls its sockets without a pause, so each
// message would otherwise wait for the end of another rank's time slice.
#include <dlfcn.h>
#include <poll.h>
#include <sched.h>
#include <sys/epoll.h>

template <class Function>
static Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

static int yielding(int ready) {
  if (ready == 0) sched_yield();
  return ready;
}

int epoll_wait(int set, epoll_event* events, int most, int timeout) {
  static const auto wait = real<decltype(epoll_wait)>("epoll_wait");
  return yielding(wait(set, events, most, timeout));
}

int poll(pollfd* sockets, nfds_t count, int timeout) {
  static const auto wait = real<int(pollfd*, nfds_t, int)>("poll");
  return yielding(wait(sockets, count, timeout));
}
