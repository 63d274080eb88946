// usage: weigh SOURCE FOLDER COMPILER...
// Builds SOURCE in FOLDER, and writes what that cost into FOLDER/cost.hpp.
#include <elf.h>
#include <link.h>
#include <spawn.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <fstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

using Words = std::vector<std::string>;

// The usage includes the command's own children.
rusage run(Words command, const Words& arguments) {
  command.insert(command.end(), arguments.begin(), arguments.end());
  std::vector<char*> words;
  for (std::string& word : command) words.push_back(word.data());
  words.push_back(nullptr);
  pid_t child;
  int status = 0;
  rusage usage{};
  if (posix_spawnp(&child, words[0], nullptr, nullptr, words.data(), environ) != 0 ||
      wait4(child, &status, 0, &usage) != child || status != 0) {
    throw std::runtime_error("could not build " + arguments.back());
  }
  return usage;
}

template <class Record>
Record read_at(std::ifstream& file, std::size_t offset) {
  Record record;
  if (!file.seekg(offset).read(reinterpret_cast<char*>(&record), sizeof record)) {
    throw std::runtime_error("the compiler wrote no ELF file");
  }
  return record;
}

std::size_t code_bytes(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  const auto header = read_at<ElfW(Ehdr)>(file, 0);
  std::size_t bytes = 0;
  for (std::size_t i = 0; i < header.e_shnum; ++i) {
    const auto section = read_at<ElfW(Shdr)>(file, header.e_shoff + i * header.e_shentsize);
    if (section.sh_flags & SHF_EXECINSTR) bytes += section.sh_size;
  }
  return bytes;
}

double seconds(timeval time) { return time.tv_sec + 1e-6 * time.tv_usec; }

void weigh(const std::string& source, const std::string& folder, const Words& compiler) {
  const std::string text = folder + "/small.ii", object = folder + "/small.o",
                    program = folder + "/small";
  run(compiler, {"-E", "-P", source, "-o", text});
  const rusage compiling = run(compiler, {"-c", source, "-o", object});
  run(compiler, {object, "-o", program});
  const std::streamoff text_bytes = std::ifstream(text, std::ios::ate).tellg();
  const std::size_t object_bytes = code_bytes(object), program_bytes = code_bytes(program);
  // A variable, so that the runner can leave these measurements out of the program's fingerprint.
  std::ofstream(folder + "/cost.hpp")
      << "pgaswatch::footprint::BuildCost build_cost{" << text_bytes << ", "
      << compiling.ru_maxrss * 1024 << ", " << object_bytes << ", " << program_bytes << ", "
      << seconds(compiling.ru_utime) + seconds(compiling.ru_stime) << "};\n";
}

}  // namespace

int main(int argc, char** argv) {
  try {
    if (argc < 4) throw std::runtime_error("usage: weigh SOURCE FOLDER COMPILER...");
    weigh(argv[1], argv[2], Words(argv + 3, argv + argc));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "weigh: %s\n", error.what());
    return 1;
  }
}
