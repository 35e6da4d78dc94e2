#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "frontend/sql/Ast.h"
#include "frontend/sql/Scanner.h"

namespace inclint::sql {

/// The part of a query that a token is directly in.
enum class Place : std::uint8_t {
  Start,  ///< Before an arm, among the CTEs.
  Items,
  Tables,
  JoinCondition,
  Condition,
  Keys,     ///< Any other list of a query: `group by`, `order by`, `values`.
  Windows,  ///< The `window` clause.
  List,     ///< Brackets in an expression.
  Over,
};

struct Context {
  Place place = Place::Start;
  bool afterOperand = false;
  bool afterStar = false;
  bool inCase = false;
};

struct Keyword {
  std::size_t type = 0;  ///< A token type of the grammar.
  std::size_t size = 0;  ///< In scanned tokens.
  Operator op = Operator::Other;
  bool negated = false;
};

/// The keyword or phrase that `words` starts with, if it is one in that context. Few words are reserved, since
/// `end`, `filter`, `window`, `left` and the like are all in use as names.
std::optional<Keyword> matchKeyword(std::span<const Token> words, const Context& context);

/// The operator that a sign stands for between two operands.
Operator operatorOf(const Token& sign);

/// Whether a word is one that can end `interval 3 ..`.
bool isIntervalUnit(const Token& word);

/// Whether a word is nothing but holes.
bool isHole(const Token& word);

}  // namespace inclint::sql
