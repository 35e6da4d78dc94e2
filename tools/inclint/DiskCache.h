#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

#include "frontend/basic/Cache.h"
#include "frontend/basic/FileSystem.h"

namespace inclint::cli {

/// A project's cache: one file in `.inclint_cache`, which is read whole and replaced whole. So a kill or a second run
/// can only leave an older version, and a damaged file, or one from another build, counts as empty.
class DiskCache : public Cache {
 public:
  /// Make it before any file of the project is read.
  explicit DiskCache(const std::string& projectFolder);

  std::uint64_t stampOf(const std::string& path) const override;
  std::optional<std::string_view> find(std::string_view key, std::uint64_t stamp) const override;
  void store(std::string key, std::uint64_t stamp, std::string value) const override;

  /// Writes the file if anything was stored. A folder that cannot be written is no error.
  void save() const;

 private:
  template <typename Bytes>
  struct Entry {
    std::uint64_t stamp = 0;
    Bytes value;
  };

  void load();
  std::string encode() const;

  std::string folder_;
  std::chrono::nanoseconds opened_;  ///< Since 1970.
  std::uint64_t build_;
  std::string bytes_;
  std::unordered_map<std::string_view, Entry<std::string_view>> loaded_;  ///< Points into `bytes_`.
  mutable std::mutex mutex_;
  mutable std::map<std::string, Entry<std::string>, std::less<>> stored_;
};

/// The disk, with the listings of folders kept in a cache: one `stat` then takes the place of reading a folder.
class CachedListings : public FileSystem {
 public:
  explicit CachedListings(const Cache& cache) : cache_(cache) {}

  std::optional<FileStatus> status(const std::string& path) const override;
  std::string read(const std::string& path, std::error_code& error) const override;
  std::vector<DirectoryEntry> list(const std::string& path, std::error_code& error) const override;

 private:
  const Cache& cache_;
};

}  // namespace inclint::cli
