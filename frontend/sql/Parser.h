#pragma once

#include <string_view>
#include <variant>
#include <vector>

#include "frontend/adapter/Dialect.h"
#include "frontend/sql/Ast.h"
#include "frontend/sql/ParseError.h"

namespace inclint::sql {

struct ParsedQuery {
  Tree tree;
  QueryId root{};
};

struct ParsedCondition {
  Tree tree;
  ExprId root{};
  bool topLevelOr = false;  ///< It has an `or` outside all brackets.
};

/// Of several statements, the last is taken for the query.
std::variant<ParsedQuery, ParseError> parseQuery(std::string_view sql, const Dialect& dialect);

std::variant<ParsedCondition, ParseError> parseCondition(std::string_view sql, const Dialect& dialect);

/// For each `delete` and `truncate` of a script that is understood, the query that selects the rows it removes.
std::vector<ParsedQuery> parseDeletes(std::string_view script, const Dialect& dialect);

}  // namespace inclint::sql
