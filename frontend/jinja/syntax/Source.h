#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/basic/Error.h"
#include "frontend/basic/Text.h"

namespace inclint::jinja {

/// The bytes of a template and where they came from. It borrows them.
class Source {
 public:
  Source(std::string_view bytes, Span span) : bytes_(bytes), span_(span) {}
  explicit Source(const Text& text) : bytes_(text.str()), text_(&text) {}

  std::string_view bytes() const { return bytes_; }
  std::string_view view(std::size_t begin, std::size_t end) const { return bytes_.substr(begin, end - begin); }
  Span span(std::size_t begin, std::size_t end) const;
  /// Appends `[begin, end)` with its origins, and with each line ending as `\n`.
  void copy(std::size_t begin, std::size_t end, Text& to) const;
  /// Stops parsing, by throwing a `SyntaxError`.
  [[noreturn]] void reject(std::size_t begin, std::size_t end, std::string message,
                           Error::Kind kind = Error::Kind::Template) const;
  /// Rejects the template if `depth` is past `limits::kJinjaNesting`.
  void checkNesting(std::size_t depth, std::size_t begin, std::size_t end) const;

 private:
  std::string_view bytes_;
  Span span_;
  const Text* text_ = nullptr;
};

struct SyntaxError {
  Error error;
};

// What the scanner and the index of blocks both need to know of tags.

/// The offset of the next `{{`, `{%` or `{#`, or the size of the text.
std::size_t findTag(std::string_view text, std::size_t from);
/// The offset after the opening of the tag at `at`, and after its `-` or `+`.
std::size_t skipTagOpening(std::string_view text, std::size_t at);
/// The offset after the string literal that starts at `at`; `npos` if it is not closed.
std::size_t skipString(std::string_view text, std::size_t at);
/// If the tag at `at` holds `word` and nothing else, the offset after it.
std::optional<std::size_t> skipBareTag(std::string_view text, std::size_t at, std::string_view word);
/// The next `{% endraw %}`.
std::optional<Range> findEndRaw(std::string_view text, std::size_t from);

}  // namespace inclint::jinja
