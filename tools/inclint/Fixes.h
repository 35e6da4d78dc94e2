#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/inclint/Overlay.h"

namespace inclint::cli {

/// Replaces the bytes `[begin, end)` of a file, which were `original` when it was read.
struct FileEdit {
  std::string path;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string original;
  std::string replacement;

  bool operator==(const FileEdit&) const = default;
};

/// The edits that mend one finding: all are made, or none.
using Fix = std::vector<FileEdit>;

/// Files with fixes made in memory, round after round, until they are shown or written.
class FixedFiles {
 public:
  /// Makes the fixes, which refer to `files()`. One that overlaps an earlier one is left for the next round.
  /// Returns how many were made.
  std::size_t apply(const std::vector<Fix>& fixes);

  const FileSystem& files() const { return overlay_; }
  std::size_t fileCount() const { return changed_.size(); }
  /// The nearest folder that holds the working folder and every changed file.
  std::string commonFolder() const;
  /// With paths from `commonFolder()`, since `git apply` and `patch` refuse one that leads upwards.
  std::string diff() const;
  /// Throws `Failure`, before writing any, if a file has changed on disk since it was read.
  void write() const;

 private:
  struct Versions {
    std::string before;
    std::string after;
  };

  void edit(const std::string& path, std::vector<FileEdit> edits);

  std::map<std::string, Versions> changed_;
  Overlay overlay_;
};

}  // namespace inclint::cli
