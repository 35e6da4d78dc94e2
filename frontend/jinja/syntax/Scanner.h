#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "frontend/jinja/syntax/Source.h"

namespace inclint::jinja {

struct Token {
  std::size_t type = 0;  ///< From `grammar/Jinja.g4`.
  std::uint32_t begin = 0;
  std::uint32_t end = 0;
};

/// The last token is the end of the input. Blocks and brackets are balanced, or else this throws `SyntaxError`.
std::vector<Token> scan(const Source& source);

}  // namespace inclint::jinja
