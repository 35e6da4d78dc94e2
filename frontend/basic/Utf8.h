#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace inclint::utf8 {

struct Character {
  char32_t codePoint = 0;
  std::size_t size = 0;  ///< In bytes.
};

/// The character that starts a text, which must not be empty. An invalid byte reads as U+FFFD, of size 1.
Character decode(std::string_view text);
/// A surrogate, or a number beyond Unicode, is written as U+FFFD.
void append(std::string& text, char32_t codePoint);
/// How many columns of a terminal one valid character takes.
std::size_t columnsOf(std::string_view character);

}  // namespace inclint::utf8
