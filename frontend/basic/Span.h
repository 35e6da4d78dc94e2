#pragma once

#include <compare>
#include <cstdint>

namespace inclint {

/// Names a file of a `SourceManager`. Ids follow the order of loading, so nothing may be sorted or hashed by them.
enum class FileId : std::uint32_t { None = 0 };

/// The bytes `[begin, end)` of a file.
struct Span {
  FileId file = FileId::None;
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool valid() const { return file != FileId::None; }
  bool contains(const Span& other) const { return file == other.file && begin <= other.begin && other.end <= end; }
  bool operator==(const Span&) const = default;
};

/// The bytes `[begin, end)` of a rendered `Text`.
struct Range {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool operator==(const Range&) const = default;
};

/// Where something was written and, when that is inside a macro, the call in the model that led there.
struct Location {
  Span span;
  Span call;

  bool valid() const { return span.valid(); }
  bool operator==(const Location&) const = default;
};

}  // namespace inclint
