#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "frontend/sql/Ast.h"
#include "frontend/sql/Scanner.h"
#include "grammar/Sql.h"

// Private to this folder, like every header that includes it.
namespace inclint::sql {

using Grammar = grammar::Sql;

/// A token of the grammar. It covers a run of scanned tokens, or none when it stands for what a hole must supply.
struct TaggedToken final : antlr4::Token {
  std::size_t type = Grammar::UNKNOWN;
  std::span<const sql::Token> words;
  Range range;
  std::uint32_t index = 0;
  std::uint32_t partner = 0;  ///< The token that closes a bracket or a `case`. Otherwise `index`.
  Operator op = Operator::Other;
  bool negated = false;
  bool hole = false;  ///< It is nothing but a hole.

  std::size_t getType() const override { return type; }
  std::size_t getTokenIndex() const override { return index; }
  std::size_t getStartIndex() const override { return range.begin; }
  std::size_t getStopIndex() const override { return range.end; }
  std::size_t getChannel() const override { return DEFAULT_CHANNEL; }
  std::size_t getLine() const override { return 0; }
  std::size_t getCharPositionInLine() const override { return 0; }
  antlr4::TokenSource* getTokenSource() const override { return nullptr; }
  antlr4::CharStream* getInputStream() const override { return nullptr; }
  std::string getText() const override;
  std::string toString() const override { return getText(); }

  bool has(std::string_view word) const;
};

inline const TaggedToken& tagged(const antlr4::Token* token) {
  return *static_cast<const TaggedToken*>(token);
}

/// Whether no expression or table can go on past a token of this type: a comma, a clause, a closing bracket or the end.
bool isSeparator(std::size_t type);

/// Tokens in lower case, but for strings, with a space only where two would otherwise run together.
std::string normalText(std::span<const Token> words);

}  // namespace inclint::sql
