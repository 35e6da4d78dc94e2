#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "frontend/sql/ParseError.h"
#include "frontend/sql/Scanner.h"

namespace inclint::sql {

/// Pairs the brackets of a statement, so that a bracketed group can be skipped in one step.
class Brackets {
 public:
  explicit Brackets(std::span<const Token> words);

  /// Set when the brackets do not pair up or a quote is left open. Nothing else may be asked then.
  const std::optional<ParseError>& error() const { return error_; }

  /// The position after the token at `at`, or after its whole group if it opens one.
  std::size_t after(std::size_t at) const { return std::size_t{partners_[at]} + 1; }
  bool holdsQuery(std::size_t at) const { return queries_[at]; }

 private:
  /// Malformed, unless a hole could supply what is missing. One in a string could supply only a quote.
  ParseError::Kind kindOfFailure(bool inStrings) const;
  void failUnclosed(std::size_t at);
  void fail(std::size_t at, const char* problem);
  bool looksLikeQuery(std::size_t open) const;

  std::span<const Token> words_;
  std::vector<std::uint32_t> partners_;
  std::vector<bool> queries_;
  std::optional<ParseError> error_;
};

bool isOpener(const Token& token);
bool isCloser(const Token& token);

}  // namespace inclint::sql
