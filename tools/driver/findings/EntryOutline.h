#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/basic/SourceManager.h"

namespace inclint::cli {

/// Where the entries of a properties file stand, to tell which of them a comment was written for.
class EntryOutline {
 public:
  /// What a comment is about: a model, another part of the file, or nothing.
  struct Subject {
    std::optional<std::string> model;
    Span part;
  };

  explicit EntryOutline(const SourceFile& file);

  /// A comment belongs to the entry that it stands in, is indented under, or stands above. One outside all lists of
  /// entries is about the whole file, and one whose entry is commented out is about nothing.
  Subject subjectOf(std::uint32_t commentStart) const;

 private:
  struct Line {
    std::uint32_t begin = 0;
    std::size_t indent = 0;
    std::string_view text;  ///< Trimmed.
    /// The nearest lines that are neither blank nor a comment, itself included. `kNone` if there is none.
    std::size_t codeAbove = 0;
    std::size_t codeBelow = 0;
    /// The same for lines that hold an entry which is commented out.
    std::size_t removedAbove = 0;
    std::size_t removedBelow = 0;
  };
  struct Entry {
    std::size_t lastLine = 0;
    Subject subject;
  };
  static constexpr std::size_t kNone = std::string_view::npos;

  void readLines(const SourceFile& file);
  void addEntry(const Span& span, std::optional<std::string> model);
  void linkRemovedEntries();
  std::size_t lineAt(std::uint32_t offset) const;

  Span whole_;
  std::vector<Line> lines_;
  std::map<std::size_t, Entry> entries_;  ///< By first line.
};

}  // namespace inclint::cli
