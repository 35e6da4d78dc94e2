#include <gtest/gtest.h>

#include <string>

#include "frontend/basic/Utf8.h"

namespace inclint {
namespace {

TEST(Utf8, ReadsWhatItWrites) {
  for (const char32_t point : {U'\0', U'a', U'\u00E9', U'\uD7FF', U'\uE000', U'\uFFFF', U'\U0001F600', U'\U0010FFFF'}) {
    std::string text;
    utf8::append(text, point);
    const utf8::Character read = utf8::decode(text + "\xFF");
    EXPECT_EQ(read.codePoint, point);
    EXPECT_EQ(read.size, text.size());
  }
}

TEST(Utf8, ReadsAnInvalidByteAsOneReplacement) {
  for (const char* text : {"\x80", "\xC3", "\xC3z", "\xC0\x80", "\xE6\x97", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_EQ(utf8::decode(text).codePoint, U'\uFFFD');
    EXPECT_EQ(utf8::decode(text).size, 1U);
  }
}

TEST(Utf8, WritesAReplacementForWhatIsNoCharacter) {
  for (const char32_t point : {0xD800, 0xDFFF, 0x110000}) {
    std::string text;
    utf8::append(text, point);
    EXPECT_EQ(text, "\xEF\xBF\xBD");
  }
}

TEST(Utf8, CountsColumns) {
  for (const char* mark : {"\u0301", "\u0E31", "\u200D", "\u3099", "\uFE0F", "\uFEFF"})
    EXPECT_EQ(utf8::columnsOf(mark), 0U) << mark;
  for (const char* narrow : {"a", "\u00AD", "\u00E9", "\u0416"})
    EXPECT_EQ(utf8::columnsOf(narrow), 1U) << narrow;
  for (const char* wide : {"\u65E5", "\uD55C", "\U0001F600"})
    EXPECT_EQ(utf8::columnsOf(wide), 2U) << wide;
}

}  // namespace
}  // namespace inclint
