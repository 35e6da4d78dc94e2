#pragma once

#include <string>
#include <string_view>

namespace inclint::cli {

/// The bytes of a file, of which only the parts that are used are read. They are empty if the file cannot be read.
/// The file may be replaced or appended to meanwhile, but not changed in place.
class MappedFile {
 public:
  explicit MappedFile(const std::string& path);
  MappedFile(const MappedFile&) = delete;
  MappedFile& operator=(const MappedFile&) = delete;
  ~MappedFile();

  std::string_view bytes() const { return bytes_; }

 private:
  std::string_view bytes_;
#ifdef _WIN32
  std::string copy_;
#endif
};

}  // namespace inclint::cli
