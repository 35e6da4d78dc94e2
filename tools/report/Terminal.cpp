#include "tools/report/Terminal.h"

#include "frontend/basic/Format.h"
#include "frontend/basic/Utf8.h"

namespace inclint::report {
namespace {

/// Calls `visit` with each code point and its bytes. An invalid byte reads as U+FFFD.
template <typename Visit>
void forEachCodePoint(std::string_view text, const Visit& visit) {
  while (!text.empty()) {
    const auto [point, length] = utf8::decode(text);
    visit(point, point == U'\uFFFD' ? std::string_view("\xEF\xBF\xBD") : text.substr(0, length));
    text.remove_prefix(length);
  }
}

bool isControl(char32_t point) {
  return point < 0x20 || (point >= 0x7F && point <= 0x9F);
}

bool breaksOrReordersLine(char32_t point) {
  return (point >= 0x2028 && point <= 0x202E) || (point >= 0x2066 && point <= 0x2069);
}

std::string_view escapeCodeOf(Ink ink) {
  switch (ink) {
    case Ink::Bold: return "1";
    case Ink::Red: return "1;31";
    case Ink::Yellow: return "1;33";
    case Ink::Cyan: return "1;36";
    case Ink::Blue: return "1;34";
  }
  return "0";
}

}  // namespace

std::string printable(std::string_view text) {
  std::string result;
  forEachCodePoint(text, [&](char32_t point, std::string_view bytes) {
    // GitHub and Azure obey these anywhere in a line of a log.
    const bool opensCommand = point == '[' && (result.ends_with("##") || result.ends_with("##vso"));
    if (point == '\t')
      result += "    ";
    else if (point == '\n' || point == '\r')
      result += ' ';
    else if (isControl(point) || opensCommand)
      result += format("\\x{:02x}", static_cast<unsigned>(point));
    else if (breaksOrReordersLine(point))
      result += format("\\u{:04x}", static_cast<unsigned>(point));
    else
      result += bytes;
  });
  return result;
}

std::size_t displayWidth(std::string_view text) {
  std::size_t width = 0;
  forEachCodePoint(text, [&](char32_t /*point*/, std::string_view bytes) { width += utf8::columnsOf(bytes); });
  return width;
}

std::string Palette::paint(Ink ink, std::string_view text) const {
  return colored_ && !text.empty() ? format("\x1b[{}m{}\x1b[0m", escapeCodeOf(ink), text) : std::string(text);
}

std::string counted(std::size_t count, std::string_view noun) {
  return format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace inclint::report
