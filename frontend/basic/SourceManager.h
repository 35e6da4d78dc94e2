#pragma once

#include <cstdint>
#include <deque>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "frontend/basic/Error.h"
#include "frontend/basic/FileSystem.h"
#include "frontend/basic/Memo.h"
#include "frontend/basic/Span.h"

namespace inclint {

struct SourceFile {
  FileId id = FileId::None;
  std::string path;
  /// The bytes as saved, so that spans can be used to edit the file. Readers start at `start`.
  std::string bytes;
  /// Where the text begins: after any byte order marks.
  std::uint32_t start = 0;
  /// Set when the file cannot be read or is not UTF-8. It must not be parsed then.
  std::optional<Error> error;
};

/// Both start at 1. A column counts code points.
struct LineColumn {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

/// Reads each file once and keeps it. Thread-safe; references stay valid.
class SourceManager {
 public:
  explicit SourceManager(const FileSystem& files) : fileSystem_(files) {}

  const FileSystem& fileSystem() const { return fileSystem_; }

  /// Reads nothing until the file is asked for.
  FileId idOf(std::string_view path);
  const std::string& pathOf(FileId id) const { return slot(id).path; }
  const SourceFile& load(const std::string& path) { return file(idOf(path)); }
  /// Adds text that is not on disk, such as the value of `--vars`, under a name for messages.
  const SourceFile& add(std::string name, std::string text);

  const SourceFile& file(FileId id) const;
  std::string_view text(const Span& span) const;
  LineColumn lineColumn(FileId id, std::uint32_t offset) const;
  /// The line that holds `offset`, without its line ending.
  Span lineAt(FileId id, std::uint32_t offset) const;

 private:
  struct Slot {
    std::string path;
    Memo<SourceFile> file;
    Memo<std::vector<std::uint32_t>> lineStarts;     ///< Of all lines but the first.
    Memo<std::vector<std::uint32_t>> continuations;  ///< The bytes that start no code point.
  };

  const Slot& slot(FileId id) const;
  /// Needs the lock.
  FileId addSlot(std::string_view path);
  SourceFile read(FileId id, const std::string& path) const;

  const FileSystem& fileSystem_;
  mutable std::mutex mutex_;
  std::deque<Slot> slots_;
  std::unordered_map<std::string_view, FileId> byPath_;
};

}  // namespace inclint
