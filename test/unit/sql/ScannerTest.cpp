#include <gtest/gtest.h>

#include "frontend/basic/Strings.h"
#include "frontend/sql/Scanner.h"

namespace inclint::sql {
namespace {

/// Each token as its kind's letter and its value.
std::string tokensOf(std::string_view sql, Adapter adapter) {
  std::vector<std::string> parts;
  for (const Token& token : scan(sql, dialectOf(adapter))) {
    EXPECT_EQ(token.text, sql.substr(token.range.begin, token.range.end - token.range.begin));
    parts.push_back("wqsnvpu"[static_cast<int>(token.kind)] + (":" + unquote(token, dialectOf(adapter))));
  }
  return join(parts, " ");
}

TEST(Scanner, FollowsTheDialect) {
  const struct {
    Adapter adapter;
    const char* sql;
    const char* tokens;
  } cases[] = {
      {Adapter::Postgres, R"("a""b" 'c''d')", R"(q:a"b s:c'd)"},
      {Adapter::BigQuery, R"("a" `b.c`)", "s:a q:b.c"},
      {Adapter::Postgres, R"('a\' b)", R"(s:a\ w:b)"},
      {Adapter::Postgres, R"(E'a\' b')", "s:a' b"},
      {Adapter::Snowflake, R"('a\' b\d')", R"(s:a' b\d)"},
      {Adapter::BigQuery, R"(r'\n' '''it's''' '')", R"(s:\n s:it's s:)"},
      {Adapter::BigQuery, R"(r'a\'b' c)", R"(s:a\'b w:c)"},
      {Adapter::Postgres, "$a$ it's $$ $a$ $1", "s: it's $$  v:$1"},
      {Adapter::BigQuery, "a # b\r\n@c -- d", "w:a v:@c"},
      {Adapter::Postgres, "a #> b", "w:a p:#> w:b"},
      {Adapter::Snowflake, "a // b\n/* /* */ c", "w:a w:c"},
      {Adapter::DuckDb, "a // b /* /* */ */ c", "w:a p:// w:b w:c"},
      {Adapter::Trino, "1.5e-3 .5 0xAb 10L 7day t.1", "n:1.5e-3 n:.5 n:0xAb n:10L w:7day w:t p:. n:1"},
      {Adapter::Trino, "a>=-1||b::c", "w:a p:>= p:- n:1 p:|| w:b p::: w:c"},
      {Adapter::Trino, "\xEF\xBB\xBF売上\xE3\x80\x80x\xC2\xA0y\t-- 注文", "w:売上 w:x w:y"},
      {Adapter::Trino, "a 'b", "w:a u:'b"},
      {Adapter::Trino, "a /* b", "w:a u:/* b"},
  };
  for (const auto& test : cases)
    EXPECT_EQ(tokensOf(test.sql, test.adapter), test.tokens) << test.sql;
}

}  // namespace
}  // namespace inclint::sql
