#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/adapter/Dialect.h"
#include "frontend/basic/Span.h"
#include "frontend/basic/Strings.h"

namespace inclint::sql {

struct Token {
  enum class Kind : std::uint8_t {
    Word,  ///< A keyword or a bare name. A hole is a word, or a part of one.
    QuotedName,
    String,
    Number,
    Variable,     ///< `@day`, `$1`
    Punctuation,  ///< A bracket, a separator or an operator.
    Unclosed,     ///< A quote or comment that runs to the end of the text.
  };

  Kind kind = Kind::Word;
  Range range;
  std::string_view text;  ///< As written, with any quotes.

  /// Whether this is the given punctuation, or the given bare word in any case. `spelling` is in lower case.
  bool is(std::string_view spelling) const {
    // Nearly all tests fail, and the part that shows it is small enough to be inlined.
    return text.size() == spelling.size() && (text.front() | ' ') == (spelling.front() | ' ') &&
           equalsIgnoringCase(text, spelling);
  }
  bool isName() const { return kind == Kind::Word || kind == Kind::QuotedName; }
};

/// The tokens of any text, without white space and comments. They point into `sql`.
/// Stops after `limit` tokens.
std::vector<Token> scan(std::string_view sql, const Dialect& dialect, std::size_t limit = SIZE_MAX);

/// The value of a string or a quoted name. Any other token is given as written.
std::string unquote(const Token& token, const Dialect& dialect);

}  // namespace inclint::sql
