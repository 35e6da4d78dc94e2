#pragma once

#include <span>
#include <variant>
#include <vector>

#include "frontend/sql/Keywords.h"
#include "frontend/sql/ParseError.h"
#include "frontend/sql/TaggedToken.h"

namespace inclint::sql {

/// Turns the scanned tokens of one statement into those of the grammar, ending in EOF. They point into `words`.
/// Where a hole stands next to an operand, this adds the comma, `and` or `where` that the hole must hold.
std::variant<std::vector<TaggedToken>, ParseError> tag(std::span<const Token> words, Place start,
                                                       const Dialect& dialect);

}  // namespace inclint::sql
