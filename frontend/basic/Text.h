#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/basic/Span.h"

namespace inclint {

enum class Symbol : std::uint64_t;

/// A string that remembers where each of its bytes came from.
class Text {
 public:
  /// The origin of the bytes from `offset` up to the next run.
  struct Run {
    std::uint32_t offset = 0;
    /// When `span` is as long as the run, its bytes map one to one. Otherwise each maps to all of it.
    Span span;
    /// The tag in the model that wrote out a run made elsewhere: in a macro, a variable or a `set`.
    Span call;
    /// The variable or relation that the bytes spell, if any.
    Symbol mark{};
  };

  Text() = default;
  explicit Text(std::string bytes, Span span = {}, Symbol mark = {});
  /// The inverse of `str` and `runs`.
  static Text fromRuns(std::string bytes, std::vector<Run> runs);

  const std::string& str() const { return bytes_; }
  std::size_t size() const { return bytes_.size(); }
  bool empty() const { return bytes_.empty(); }
  const std::vector<Run>& runs() const { return runs_; }
  Range all() const { return {0, static_cast<std::uint32_t>(size())}; }
  std::string_view view(Range range) const;

  void append(std::string_view bytes, Span span = {}, Symbol mark = {});
  void append(const Text& other);
  /// Appends the value of the tag at `tag`. Bytes with no origin get the tag as theirs, and bytes from outside the tag
  /// get it as their `call`, so that the outermost tag wins.
  void appendThrough(const Text& other, Span tag);
  Text substr(std::size_t begin, std::size_t count = std::string::npos) const;
  /// Marks every byte that has no mark yet.
  void mark(Symbol symbol);

  /// The narrowest place in one file that covers the range: its own text if that is in one piece, else the calls.
  Location locate(Range range) const;
  Location locate() const { return locate(all()); }
  /// The place that holds exactly these bytes, so that editing it edits them. Invalid if there is none.
  Span verbatim(Range range) const;
  /// The marks on a range, in order and without repeats.
  std::vector<Symbol> marks(Range range) const;

 private:
  std::size_t runAt(std::size_t offset) const;
  /// Run `index`, cut down to its overlap with `range`.
  Run clipped(std::size_t index, Range range) const;
  std::uint32_t runEnd(std::size_t index) const;

  std::string bytes_;
  std::vector<Run> runs_;  ///< Sorted. They cover every byte, and none is empty.
};

}  // namespace inclint
