#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

namespace inclint::report {

/// Users' text as one line that a terminal or a CI log shows and does not obey. A tab becomes four spaces, a line
/// break one, and control characters, direction overrides and the `##[` of a log command are spelt out.
std::string printable(std::string_view text);
/// The columns that printable text takes on a terminal.
std::size_t displayWidth(std::string_view text);

enum class Ink : std::uint8_t { Bold, Red, Yellow, Cyan, Blue };

class Palette {
 public:
  Palette() = default;
  explicit Palette(bool colored) : colored_(colored) {}

  std::string paint(Ink ink, std::string_view text) const;

 private:
  bool colored_ = false;
};

/// "1 model", "2 models"
std::string counted(std::size_t count, std::string_view noun);

}  // namespace inclint::report
