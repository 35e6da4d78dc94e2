#include "frontend/sql/Brackets.h"

#include <algorithm>

#include "frontend/basic/Format.h"
#include "frontend/basic/Symbol.h"
#include "frontend/sql/Keywords.h"

namespace inclint::sql {
namespace {

bool closes(const Token& closer, const Token& opener) {
  return closer.is(opener.is("(") ? ")" : opener.is("[") ? "]" : "}");
}

bool continuesQuery(const Token& word) {
  return word.is("union") || word.is("except") || word.is("intersect") || word.is("minus") || word.is("order") ||
         word.is("limit");
}

}  // namespace

bool isOpener(const Token& token) {
  const char sign = token.text.front();
  return sign == '(' || sign == '[' || sign == '{';
}

bool isCloser(const Token& token) {
  const char sign = token.text.front();
  return sign == ')' || sign == ']' || sign == '}';
}

Brackets::Brackets(std::span<const Token> words) : words_(words), partners_(words.size()), queries_(words.size()) {
  std::vector<std::uint32_t> open;
  for (std::uint32_t at = 0; at < words.size() && !error_; ++at) {
    partners_[at] = at;
    if (isOpener(words[at])) {
      open.push_back(at);
    } else if (words[at].kind == Token::Kind::Unclosed) {
      error_ = ParseError{ParseError::Kind::NotUnderstood, "a quote or comment is never closed", words[at].range};
    } else if (isCloser(words[at])) {
      if (open.empty() || !closes(words[at], words[open.back()])) {
        fail(at, "closes nothing");
        return;
      }
      partners_[open.back()] = at;
      queries_[open.back()] = looksLikeQuery(open.back());
      open.pop_back();
    }
  }
  if (!error_ && !open.empty())
    fail(open.back(), "is never closed");
}

void Brackets::fail(std::size_t at, const char* problem) {
  const bool holeMayMend = std::any_of(words_.begin(), words_.end(), [](const Token& word) {
    return word.kind == Token::Kind::Word && findHole(word.text).has_value();
  });
  error_ = ParseError{holeMayMend ? ParseError::Kind::NotUnderstood : ParseError::Kind::Malformed,
                      format("`{}` {}", words_[at].text, problem), words_[at].range};
}

bool Brackets::looksLikeQuery(std::size_t open) const {
  if (!words_[open].is("("))
    return false;
  const Token& first = words_[open + 1];
  if (isCloser(first))
    return false;
  const Token& second = words_[after(open + 1)];
  if (queries_[open + 1])
    return second.is(")") || continuesQuery(second);
  if (isHole(first))
    return second.is("select") || second.is("with") || second.is("union");
  if (first.is("values"))
    return second.kind != Token::Kind::Punctuation || second.is("(");
  return first.is("select") || first.is("with") || first.is("from");
}

}  // namespace inclint::sql
