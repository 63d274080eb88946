// A text file line by line: plain, gzipped, or the matrix in one of SuiteSparse's archives.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

namespace pgaswatch::matching {

class Lines {
 public:
  explicit Lines(const std::string& path);

  // Leaves out the line's end, of whichever system. `line` holds until the next call, and a
  // character that ends a number follows it.
  bool next(std::string_view& line);

  // Names the file and the line.
  [[noreturn]] void refuse(const std::string& cause) const;

 private:
  bool read_more();
  void enter_archive();

  std::string path_;
  std::unique_ptr<void, void (*)(void*)> file_;
  std::string buffer_;
  std::size_t position_ = 0;
  std::uint64_t unread_ = -1;  // of an archive's member
  std::uint64_t number_ = 0;
};

}  // namespace pgaswatch::matching
