#include "tools/host/MappedFile.h"

#ifdef _WIN32
#include <fstream>
#include <iterator>
#else
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

namespace inclint::cli {

#ifdef _WIN32
// Windows does not let a mapped file be replaced.
MappedFile::MappedFile(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  bytes_ = copy_.assign(std::istreambuf_iterator<char>(file), {});
}

MappedFile::~MappedFile() = default;
#else
MappedFile::MappedFile(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK);
  if (file < 0)
    return;
  if (struct stat status{}; fstat(file, &status) == 0 && status.st_size > 0) {
    const auto size = static_cast<std::size_t>(status.st_size);
    if (const void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0); start != MAP_FAILED)
      bytes_ = {static_cast<const char*>(start), size};
  }
  close(file);
}

MappedFile::~MappedFile() {
  if (!bytes_.empty())
    munmap(const_cast<char*>(bytes_.data()), bytes_.size());
}
#endif

}  // namespace inclint::cli
