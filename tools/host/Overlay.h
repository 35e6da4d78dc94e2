#pragma once

#include <functional>
#include <map>
#include <string>

#include "frontend/basic/FileSystem.h"

namespace inclint::cli {

/// The disk with some files replaced, added or taken away, as a git revision has them.
/// It is thread-safe once it is no longer being changed.
class Overlay : public FileSystem {
 public:
  using Reader = std::function<std::string(std::error_code& error)>;

  void put(const std::string& path, Reader reader) { changes_[path] = std::move(reader); }
  void hide(const std::string& path) { changes_[path] = nullptr; }

  /// Of a file that was put, it tells only that it exists.
  std::optional<FileStatus> status(const std::string& path) const override;
  std::string read(const std::string& path, std::error_code& error) const override;
  std::vector<DirectoryEntry> list(const std::string& path, std::error_code& error) const override;

 private:
  /// The names that `put` gave a folder, and whether each is a folder itself.
  std::map<std::string, bool> addedTo(const std::string& folder) const;

  std::map<std::string, Reader> changes_;  ///< A hidden file has no reader.
};

}  // namespace inclint::cli
