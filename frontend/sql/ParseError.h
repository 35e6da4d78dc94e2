#pragma once

#include <cstdint>
#include <string>

#include "frontend/basic/Span.h"

namespace inclint::sql {

struct ParseError {
  enum class Kind : std::uint8_t {
    NotUnderstood,  ///< It may well be valid SQL.
    Malformed,      ///< Provably wrong, whatever its holes stand for: a stray `and`, an empty or second `where`.
    Limit,
  };

  Kind kind = Kind::NotUnderstood;
  std::string message;
  Range range;
};

}  // namespace inclint::sql
