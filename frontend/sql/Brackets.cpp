#include "frontend/sql/Brackets.h"

#include <algorithm>
#include <string_view>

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

/// Whether a hole is a database or a schema in a dotted name, or the whole of a string. It then holds no syntax.
bool isNameOrString(std::string_view text, const Hole& hole) {
  const std::string_view rest = text.substr(hole.end);
  if (text.substr(0, hole.begin).ends_with('\'') && rest.starts_with('\''))
    return true;
  constexpr std::size_t kLongestName = 255;
  const std::size_t end = rest.substr(0, kLongestName)
                              .find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_\"`");
  return end != std::string_view::npos && rest[end] == '.';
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
      failUnclosed(at);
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

ParseError::Kind Brackets::kindOfFailure(bool inStrings) const {
  for (std::size_t at = 0; at < words_.size(); ++at) {
    const Token& word = words_[at];
    const bool qualifies = at + 1 < words_.size() && words_[at + 1].is(".");
    if (qualifies || (word.kind != Token::Kind::Word && !inStrings))
      continue;
    for (auto hole = findHole(word.text); hole; hole = findHole(word.text, hole->end)) {
      if (!isNameOrString(word.text, *hole))
        return ParseError::Kind::NotUnderstood;
    }
  }
  return ParseError::Kind::Malformed;
}

void Brackets::fail(std::size_t at, const char* problem) {
  error_ = ParseError{kindOfFailure(false), format("`{}` {}", words_[at].text, problem), words_[at].range};
}

void Brackets::failUnclosed(std::size_t at) {
  const bool isComment = words_[at].text.starts_with("/*");
  // After a quote that is left open, the later ones pair up wrongly. The first pair that spans lines is the likely
  // start.
  const auto spansLines = [&](const Token& word) {
    return !isComment && word.text.front() == words_[at].text.front() && word.text.find('\n') != std::string_view::npos;
  };
  const std::uint32_t begin = std::find_if(words_.data(), &words_[at], spansLines)->range.begin;
  error_ = ParseError{kindOfFailure(true),
                      format("a {} is never closed", isComment ? "comment" : "quote"),
                      {begin, begin + (isComment ? 2U : 1U)}};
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
