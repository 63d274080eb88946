#include "families/matching/lines.hpp"

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <cstring>

#ifdef PGASWATCH_HAS_ZLIB
#include <zlib.h>
#endif

#include "harness/options.hpp"

namespace pgaswatch::matching {
namespace {

constexpr std::size_t chunk = 1 << 20, tar_block = 512;

#ifdef PGASWATCH_HAS_ZLIB
void* open_file(const char* path) { return gzopen(path, "rb"); }
void close_file(void* file) { gzclose(static_cast<gzFile>(file)); }
long read_file(void* file, char* bytes, std::size_t count) {
  const int read = gzread(static_cast<gzFile>(file), bytes, count);
  int error = Z_OK;
  gzerror(static_cast<gzFile>(file), &error);
  return read == 0 && error != Z_OK ? -1 : read;
}
#else
void* open_file(const char* path) { return std::fopen(path, "rb"); }
void close_file(void* file) { std::fclose(static_cast<FILE*>(file)); }
long read_file(void* file, char* bytes, std::size_t count) {
  const long read = std::fread(bytes, 1, count, static_cast<FILE*>(file));
  return std::ferror(static_cast<FILE*>(file)) ? -1 : read;
}
#endif

// NAME/NAME.mtx, and not the right-hand sides or coordinates beside it.
bool is_main_matrix(const std::string& name) {
  const std::size_t slash = name.rfind('/');
  return slash != name.npos && name.substr(slash + 1) == name.substr(0, slash) + ".mtx";
}

}  // namespace

Lines::Lines(const std::string& path) : path_(path), file_(open_file(path.c_str()), close_file) {
  if (!file_) {
    throw UsageError("graph takes mesh, power-law, geometric or a file; cannot open '" + path +
                     "': " + std::strerror(errno));
  }
  read_more();
  if (buffer_.rfind("\x1f\x8b", 0) == 0) refuse("this build has no zlib; unpack the file first");
  if (buffer_.size() >= tar_block && buffer_.compare(257, 5, "ustar") == 0) enter_archive();
  if (buffer_.compare(position_, 3, "\xef\xbb\xbf") == 0) position_ += 3;
  if (buffer_.rfind("\xff\xfe", 0) == 0 || buffer_.rfind("\xfe\xff", 0) == 0) {
    refuse("the file is in UTF-16; save it as UTF-8");
  }
}

bool Lines::next(std::string_view& line) {
  std::size_t length = 0;
  do {
    length = std::strcspn(buffer_.c_str() + position_, "\r\n");
    if (buffer_.size() - position_ > chunk + chunk) refuse("the line is too long for a graph file");
    // One more, to see whether a line feed follows a carriage return.
  } while (position_ + length + 1 >= buffer_.size() && read_more());
  if (position_ == buffer_.size()) return false;
  ++number_;
  line = {buffer_.data() + position_, length};
  position_ += length;
  if (position_ < buffer_.size() && buffer_[position_] == '\0') refuse("this is not text");
  if (buffer_[position_] == '\r') ++position_;
  if (buffer_[position_] == '\n') ++position_;
  return true;
}

void Lines::refuse(const std::string& cause) const {
  throw UsageError(path_ + ", line " + std::to_string(std::max<std::uint64_t>(number_, 1)) + ": " +
                   cause);
}

bool Lines::read_more() {
  buffer_.erase(0, position_);
  position_ = 0;
  const std::size_t kept = buffer_.size(), wanted = std::min<std::uint64_t>(chunk, unread_);
  buffer_.resize(kept + wanted);
  const long read = wanted ? read_file(file_.get(), buffer_.data() + kept, wanted) : 0;
  if (read < 0) refuse("cannot read further: the file is cut off or damaged");
  buffer_.resize(kept + read);
  unread_ -= read;
  return read > 0;
}

void Lines::enter_archive() {
  for (std::uint64_t to_skip = 0;;) {
    while (buffer_.size() - position_ < to_skip + tar_block) {
      const std::size_t skipped = std::min<std::uint64_t>(to_skip, buffer_.size() - position_);
      position_ += skipped;
      to_skip -= skipped;
      if (!read_more()) refuse("the archive holds no NAME/NAME.mtx");
    }
    position_ += to_skip;
    const std::string name = buffer_.substr(position_, 100).c_str();
    const auto size = std::strtoull(buffer_.substr(position_ + 124, 12).c_str(), nullptr, 8);
    position_ += tar_block;
    if (is_main_matrix(name)) {
      const std::size_t held = std::min<std::uint64_t>(size, buffer_.size() - position_);
      buffer_.resize(position_ + held);
      unread_ = size - held;
      return;
    }
    to_skip = (size + tar_block - 1) / tar_block * tar_block;
  }
}

}  // namespace pgaswatch::matching
