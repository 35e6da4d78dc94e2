#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/basic/IdMap.h"
#include "tools/host/MappedFile.h"

namespace inclint::cli {

/// Values by key in one file. Each run appends a batch with the values that it changed, and now and then a run writes
/// the file afresh. Checksums cover every byte that is used, so a kill, two runs at once or damage can only lose
/// values.
class CacheFile {
 public:
  /// A file that was written with another `build` counts as empty.
  CacheFile(std::string path, std::uint64_t build);

  std::optional<std::string_view> find(std::uint64_t key) const;
  /// Throws `Failure` if the file cannot be written.
  void update(const std::map<std::uint64_t, std::string>& changes) const;

 private:
  struct Entry {
    std::uint64_t key = 0;
    std::uint64_t checksum = 0;
    std::string_view value;
  };

  bool readBatch(std::string_view& rest);
  std::string batchOf(const std::vector<Entry>& entries) const;

  std::string path_;
  std::uint64_t build_;
  MappedFile file_;
  std::vector<Entry> entries_;
  IdMap<std::uint32_t> positions_;  ///< In `entries_`, by key.
  std::size_t batches_ = 0;
  bool intact_ = false;
};

}  // namespace inclint::cli
