#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "frontend/basic/Span.h"

namespace inclint::jinja {

/// A pattern of Python's `re`. Its methods call `fail` for a bad pattern and past `limits::kRegexSteps`.
class Regex {
 public:
  /// Python's values for its flags.
  enum Flag : std::uint16_t { IgnoreCase = 2, Multiline = 8, DotAll = 16, Unicode = 32, Verbose = 64, Ascii = 256 };
  enum class Anchor : std::uint8_t { None, Start, Both };
  /// The whole match, then each group; nothing for a group that took no part.
  using Groups = std::vector<std::optional<Range>>;

  Regex(std::string_view pattern, std::uint64_t flags);

  /// The first `most` matches, or all if that is zero.
  std::vector<Groups> find(std::string_view text, Anchor anchor, std::size_t most) const;
  /// The named groups, in the order of the pattern.
  const std::vector<std::pair<std::size_t, std::string>>& names() const { return names_; }

 private:
  std::shared_ptr<void> code_;
  std::vector<std::pair<std::size_t, std::string>> names_;
};

}  // namespace inclint::jinja
