// Preloaded into a program on GASNet's UDP conduit: flips one bit in each datagram that holds the
// word SPOILT_WORD.
#include <dlfcn.h>
#include <sys/socket.h>

#include <cstdint>
#include <cstdlib>
#include <string>

extern "C" ssize_t sendto(int socket, const void* data, std::size_t bytes, int flags,
                          const sockaddr* address, socklen_t length) {
  static const auto real = reinterpret_cast<decltype(&sendto)>(dlsym(RTLD_NEXT, "sendto"));
  static const std::uint64_t word = std::strtoull(std::getenv("SPOILT_WORD"), nullptr, 10);
  std::string datagram(static_cast<const char*>(data), bytes);
  const std::size_t found = datagram.find(reinterpret_cast<const char*>(&word), 0, sizeof word);
  if (found != std::string::npos) datagram[found] ^= 1;
  return real(socket, datagram.data(), bytes, flags, address, length);
}
