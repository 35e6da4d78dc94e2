#include "frontend/basic/Utf8.h"

#include <pcre2.h>
#include <utf8/unchecked.h>

#include <iterator>
#include <memory>
#include <new>

#include "frontend/basic/Format.h"

namespace inclint::utf8 {
namespace {

constexpr char32_t kReplacement = 0xFFFD;
constexpr std::size_t kLongestCharacter = 4;

/// Combining marks, and invisible characters such as joiners. Terminals do show the soft hyphen.
bool takesNoColumn(std::string_view character) {
  static const std::unique_ptr<pcre2_code, void (*)(pcre2_code*)> pattern = [] {
    int error = 0;
    PCRE2_SIZE offset = 0;
    pcre2_code* code = pcre2_compile(reinterpret_cast<PCRE2_SPTR>(R"((?!\xAD)[\p{Mn}\p{Me}\p{Cf}])"),
                                     PCRE2_ZERO_TERMINATED, PCRE2_UTF, &error, &offset, nullptr);
    if (code == nullptr)
      throw std::bad_alloc();
    return decltype(pattern)(code, pcre2_code_free);
  }();
  const std::unique_ptr<pcre2_match_data, void (*)(pcre2_match_data*)> match(pcre2_match_data_create(1, nullptr),
                                                                             pcre2_match_data_free);
  return pcre2_match(pattern.get(), reinterpret_cast<PCRE2_SPTR>(character.data()), character.size(), 0, 0, match.get(),
                     nullptr) > 0;
}

}  // namespace

Character decode(std::string_view text) {
  text = text.substr(0, kLongestCharacter);
  auto at = text.begin();
  if (::utf8::find_invalid(at, text.end()) == at)
    return {.codePoint = kReplacement, .size = 1};
  const char32_t codePoint = ::utf8::unchecked::next(at);
  return {.codePoint = codePoint, .size = static_cast<std::size_t>(at - text.begin())};
}

void append(std::string& text, char32_t codePoint) {
  const bool valid = codePoint < 0xD800 || (codePoint > 0xDFFF && codePoint <= 0x10FFFF);
  ::utf8::unchecked::append(valid ? codePoint : kReplacement, std::back_inserter(text));
}

std::size_t columnsOf(std::string_view character) {
  if (character.size() == 1)
    return 1;
  if (takesNoColumn(character))
    return 0;
  // fmt knows which characters are wide, and shows it by how it pads them.
  return format("{:2}", character).size() == character.size() ? 2 : 1;
}

}  // namespace inclint::utf8
