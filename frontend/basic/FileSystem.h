#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace inclint {

struct FileStatus {
  bool isDirectory = false;
  std::uint64_t size = 0;
};

struct DirectoryEntry {
  std::string name;
  bool isDirectory = false;  ///< Of the target, for a link.
  bool isLink = false;
};

/// The only way to a project's files, so that a git revision or a test can stand in for the disk.
/// Paths are absolute and normalized, with forward slashes. All methods are thread-safe.
class FileSystem {
 public:
  virtual ~FileSystem() = default;

  virtual std::optional<FileStatus> status(const std::string& path) const = 0;
  /// Fails with `file_too_large` past `limits::kFileBytes`.
  virtual std::string read(const std::string& path, std::error_code& error) const = 0;
  /// Sorted by name.
  virtual std::vector<DirectoryEntry> list(const std::string& path, std::error_code& error) const = 0;
};

const FileSystem& diskFileSystem();

/// Files held in memory, by path.
class MemoryFileSystem : public FileSystem {
 public:
  explicit MemoryFileSystem(std::map<std::string, std::string> files) : files_(std::move(files)) {}

  std::optional<FileStatus> status(const std::string& path) const override;
  std::string read(const std::string& path, std::error_code& error) const override;
  std::vector<DirectoryEntry> list(const std::string& path, std::error_code& error) const override;

 private:
  std::map<std::string, std::string> files_;
};

/// `relative` resolved against `folder` and normalized, without touching the disk or leaving a trailing slash.
std::string joinPath(const std::string& folder, const std::string& relative);

/// `path` with its parts below `folder` in the letter case that their folders list them in. Windows and macOS find a
/// file in any case, but a project knows it by one.
std::string spelledAsListed(const FileSystem& files, const std::string& folder, const std::string& path);

}  // namespace inclint
