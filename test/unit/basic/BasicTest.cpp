#include <gtest/gtest.h>

#include "frontend/basic/Calendar.h"
#include "frontend/basic/FileSystem.h"
#include "frontend/basic/SourceManager.h"
#include "frontend/basic/Strings.h"
#include "frontend/basic/Symbol.h"
#include "frontend/basic/Text.h"

namespace inclint {
namespace {

constexpr auto kModel = static_cast<FileId>(1);
constexpr auto kMacro = static_cast<FileId>(2);

TEST(Text, MapsBytesOneToOneThroughSubstrings) {
  Text text("select ", {kModel, 10, 17});
  text.append("a, b", {kModel, 30, 34});
  EXPECT_EQ(text.substr(5).locate({2, 3}).span, (Span{kModel, 30, 31}));
  EXPECT_EQ(text.verbatim({10, 11}), (Span{kModel, 33, 34}));
  EXPECT_FALSE(text.verbatim({5, 9}).valid());
}

TEST(Text, RemembersTheTagThatCalledAMacro) {
  const Span tag{kModel, 6, 26};
  Text expansion("ts", {kModel, 17, 19});
  expansion.append(" >= now()", {kMacro, 40, 49});
  Text text("where ", {kModel, 0, 6});
  text.appendThrough(expansion, tag);
  EXPECT_EQ(text.locate({12, 17}), (Location{{kMacro, 44, 49}, tag}));
  EXPECT_EQ(text.locate({6, 17}), (Location{tag, {}}));
}

TEST(Symbols, HolesSurviveAChangeOfCase) {
  SymbolTable symbols;
  const Symbol day = symbols.intern({.kind = SymbolInfo::Kind::Variable, .name = "day"});
  EXPECT_EQ(symbols.intern({.kind = SymbolInfo::Kind::Variable, .name = "day"}), day);
  EXPECT_EQ(describeHoles(upper("d = '" + holeText(day) + "'"), symbols), "D = '<var('day')>'");
}

TEST(Files, SpellsAPathAsItsFoldersListIt) {
  const MemoryFileSystem files({{"/p/Models/a.sql", ""}, {"/p/Models/A.sql", ""}, {"/p/Models/Orders.sql", ""}});
  EXPECT_EQ(spelledAsListed(files, "/p", "/p/models/orders.SQL"), "/p/Models/Orders.sql");
  EXPECT_EQ(spelledAsListed(files, "/p", "/p/MODELS/a.sql"), "/p/Models/a.sql");
  EXPECT_EQ(spelledAsListed(files, "/p/other", "/p/models/new.sql"), "/p/Models/new.sql");
  EXPECT_EQ(spelledAsListed(files, "/p", "/p"), "/p");
}

TEST(Sources, CountLinesAndCodePointsInFilesAsSaved) {
  const MemoryFileSystem files({{"/a", "\xEF\xBB\xBF注文 x\r\ny\rz"}, {"/b", "ok\ncaf\xE9"}});
  SourceManager sources(files);
  const SourceFile& file = sources.load("/a");
  const auto position = [&](const SourceFile& in, std::size_t offset) {
    const LineColumn at = sources.lineColumn(in.id, static_cast<std::uint32_t>(offset));
    return std::pair(at.line, at.column);
  };
  EXPECT_EQ(position(file, file.bytes.find('x')), std::pair(1U, 4U));
  EXPECT_EQ(position(file, file.bytes.find('z')), std::pair(3U, 1U));
  EXPECT_EQ(sources.text(sources.lineAt(file.id, 5)), "注文 x");

  const SourceFile& legacy = sources.load("/b");
  ASSERT_TRUE(legacy.error);
  EXPECT_EQ(position(legacy, legacy.error->location.span.begin), std::pair(2U, 4U));
}

TEST(Calendar, MonthsEndWhereTheCalendarDoes) {
  const Instant march = parseInstant("2024-03-31T10:30:00")->local;
  EXPECT_EQ(formatDateTime(shift(march, TimeUnit::Month, -1)), "2024-02-29 10:30:00");
  EXPECT_EQ(formatDate(floorTo(march, TimeUnit::Quarter)), "2024-01-01");
  EXPECT_EQ(formatDate(floorTo(march, TimeUnit::Week)), "2024-03-25");
  EXPECT_EQ(formatDate(ceilTo(march, TimeUnit::Month)), "2024-04-01");
  EXPECT_EQ(parseInstant("2024-03-31 10:30+05:30")->offset, std::chrono::minutes(330));
  EXPECT_FALSE(parseInstant("2023-02-29"));
}

TEST(Symbols, DescribeTheHolesInADescription) {
  SymbolTable symbols;
  const Symbol day = symbols.intern({.kind = SymbolInfo::Kind::Variable, .name = "day"});
  const Symbol call = symbols.intern({.kind = SymbolInfo::Kind::Introspection, .name = "f(" + holeText(day) + ")"});
  EXPECT_EQ(describeHoles("from " + holeText(call), symbols), "from <f(<var('day')>)>");
}

TEST(Strings, SuggestOnlyNearNames) {
  EXPECT_EQ(editDistance("lookbcak", "lookback"), 1U);
  EXPECT_EQ(nearest("snowflaek", {"spark", "snowflake"}), "snowflake");
  EXPECT_EQ(nearest("oracle", {"spark", "snowflake"}), std::nullopt);
}

}  // namespace
}  // namespace inclint
