#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "frontend/basic/FileSystem.h"

namespace inclint::cli {

/// Replaces the bytes `[begin, end)` of a file, which were `original` when it was read.
struct FileEdit {
  std::string path;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
  std::string original;
  std::string replacement;
  std::vector<std::string> settings;  ///< See `Edit::settings`.

  auto operator<=>(const FileEdit&) const = default;
};

/// The edits that mend one finding: all are made, or none.
using Fix = std::vector<FileEdit>;

/// The disk with fixes made in memory, round after round, until they are shown or written. A file that links lead to
/// shows its edits under every name.
class FixedFiles : public FileSystem {
 public:
  /// Makes the fixes, which refer to the files as they are now, and says of each whether it was made. One that overlaps
  /// an earlier one is not.
  std::vector<bool> apply(const std::vector<const Fix*>& fixes);

  std::optional<FileStatus> status(const std::string& path) const override;
  std::string read(const std::string& path, std::error_code& error) const override;
  std::vector<DirectoryEntry> list(const std::string& path, std::error_code& error) const override;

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

  void edit(const std::string& path, std::vector<const FileEdit*> edits);

  std::map<std::string, Versions> changed_;  ///< By real path.
};

}  // namespace inclint::cli
