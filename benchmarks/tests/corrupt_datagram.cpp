// Preloaded into a program on GASNet's UDP conduit: flips one bit of each word of SPOILT_WORDS
// that a datagram holds. With no words, it overwrites one in the middle of each large datagram.
#include <dlfcn.h>
#include <sys/socket.h>

#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

static std::vector<std::uint64_t> spoilt_words() {
  std::istringstream listed(std::getenv("SPOILT_WORDS"));
  return {std::istream_iterator<std::uint64_t>(listed), {}};
}

extern "C" ssize_t sendto(int socket, const void* data, std::size_t bytes, int flags,
                          const sockaddr* address, socklen_t length) {
  static const auto real = reinterpret_cast<decltype(&sendto)>(dlsym(RTLD_NEXT, "sendto"));
  static const auto& words = *new auto(spoilt_words());  // GASNet still sends as the process exits
  std::string datagram(static_cast<const char*>(data), bytes);
  for (const std::uint64_t word : words) {
    const std::size_t found = datagram.find(reinterpret_cast<const char*>(&word), 0, sizeof word);
    if (found != std::string::npos) datagram[found] ^= 1;
  }
  if (words.empty() && bytes > 4096) datagram.replace(bytes / 2, 8, 8, '\x40');
  return real(socket, datagram.data(), bytes, flags, address, length);
}
