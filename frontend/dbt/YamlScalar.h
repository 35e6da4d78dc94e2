#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

#include "frontend/basic/SourceManager.h"
#include "frontend/dbt/Data.h"

namespace inclint::dbt {

inline bool isYamlSpace(char byte) {
  return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

/// The value of an unquoted scalar by the rules of YAML 1.1, as PyYAML has them. An integer too large for 64 bits stays
/// a string.
Data resolvePlainScalar(Text text, Location location);

struct MappedScalar {
  Text text;
  std::size_t end = 0;  ///< In the file, after any closing quote.
};

/// Finds the bytes of `value` in the scalar that is written at `begin`. Nothing if its quote is never closed.
std::optional<MappedScalar> mapScalar(const SourceFile& file, std::size_t begin, std::string_view value);

}  // namespace inclint::dbt
