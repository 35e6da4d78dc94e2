#include <gtest/gtest.h>

#include "tools/report/Baseline.h"
#include "tools/report/Formats.h"
#include "tools/report/UnifiedDiff.h"

namespace inclint::report {
namespace {

class ReportTest : public testing::Test {
 protected:
  /// The first occurrence of `marked` in a file with this text.
  Place place(const std::string& path, const std::string& text, const std::string& marked) {
    const auto begin = static_cast<std::uint32_t>(text.find(marked));
    const Span span{sources_.add("/" + path, text).id, begin, begin + static_cast<std::uint32_t>(marked.size())};
    return placeOf(sources_, span, path);
  }

  static Diagnostic diagnostic(Place at, std::string message = "rows are lost") {
    return {.rule = "rule", .model = "m", .message = std::move(message), .primary = {std::move(at), {}, "here"}};
  }

  /// The text format without its heading and closing lines.
  static std::string body(const Diagnostic& shown) {
    const std::string text = asText({.diagnostics = {shown}}, {});
    const std::size_t begin = text.find('\n') + 1;
    return text.substr(begin, text.find("\n\n") + 1 - begin);
  }

 private:
  MemoryFileSystem files_{{}};
  SourceManager sources_{files_};
};

TEST_F(ReportTest, TextShowsLabelsCallsAndFooters) {
  const std::string model = "{{ recent() }}\n\n\nselect a, b\n";
  Diagnostic shown = diagnostic(place("macro.sql", std::string(9, '\n') + "x >= y", ">="));
  shown.primary.call = place("m.sql", model, "{{ recent() }}");
  shown.labels = {{place("m.sql", model, "b"), {}, "second"}, {place("m.sql", model, "a,"), {}, "first"}};
  shown.example = "a run";
  shown.help = "edit it";
  EXPECT_EQ(asText({.diagnostics = {shown}, .models = {{"m", "m.sql", "merge"}}}, {}), R"(warning[rule]: rows are lost
  --> macro.sql:10:3
   |
10 | x >= y
   |   ^^ here
  ::: m.sql:4:11
   |
 1 | {{ recent() }}
   | -------------- expanded here
...
 4 | select a, b
   |        -- first
   |           - second
   = note: in model `m`
   = example: a run
   = help: edit it

0 errors, 1 warning, 0 advice; 1 incremental model: 1 analyzed, 0 partly analyzed, 0 failed
)");
}

TEST_F(ReportTest, CaretsAllowForTabsAndWideAndCombiningCharacters) {
  EXPECT_EQ(body(diagnostic(place("m.sql", "x\r\n\t日本e\u0301 名前 z\r\n", "名前"))),
            " --> m.sql:2:7\n  |\n2 |     日本e\u0301 名前 z\n  |           ^^^^ here\n");
}

TEST_F(ReportTest, LongLinesAreClippedAroundTheMark) {
  const std::string dots(30, '_');
  const std::string line = std::string(5000, '_') + "key" + std::string(5000, '_');
  EXPECT_EQ(body(diagnostic(place("m.sql", line, "key"))), " --> m.sql:1:5001\n  |\n1 | ..." + dots + "key" + dots +
                                                               "...\n  | " + std::string(33, ' ') + "^^^ here\n");
}

TEST_F(ReportTest, ProfilesAreNotQuoted) {
  EXPECT_FALSE(place("profiles.yml", "password: hunter2", "password").excerpt);
}

TEST_F(ReportTest, OneCauseInManyModelsIsShownOnce) {
  Report report;
  for (const std::string model : {"a", "b", "c", "d", "e", "f"}) {
    report.diagnostics.push_back(diagnostic(place("macro.sql", "x", "x"), "`" + model + "` loses rows"));
    report.diagnostics.back().model = model;
  }
  const std::string text = asText(report, {});
  EXPECT_EQ(text.find("warning[rule]"), text.rfind("warning[rule]"));
  EXPECT_NE(text.find("= note: the same in 6 models: `a`, `b`, `c`, `d` and 2 more\n"), std::string::npos) << text;
  EXPECT_NE(text.find("6 warnings"), std::string::npos);
}

TEST_F(ReportTest, NoFormatLetsTextGiveCommands) {
  const std::string hostile = "\x1b[2J\xC2\x9B\u202E\n::error::x ##[error]\r::y";
  Diagnostic shown = diagnostic(place("a" + hostile, "key " + hostile, "key"), hostile);
  shown.model = shown.help = shown.example = shown.primary.message = hostile;
  const Report report{{shown}, {{hostile, hostile, hostile, ModelStatus::Partial, hostile}}, {{hostile, hostile}}};
  for (const std::string& output :
       {asText(report, {}), asJson(report), asSarif(report, {}, "1"), asGitHub(report, true), asGitLab(report)}) {
    for (const char* command : {"\x1b", "\xC2\x9B", "\u202E", "\r", "\n::error", "\n::y", "##["})
      EXPECT_EQ(output.find(command), std::string::npos) << output;
  }
}

TEST_F(ReportTest, GitHubEscapesPropertiesAndData) {
  Diagnostic shown = diagnostic(place("a,b:c.sql", "select 1", "1"), "100% lost");
  EXPECT_EQ(asGitHub({.diagnostics = {shown}}, false),
            "::warning file=a%2Cb%3Ac.sql,line=1,col=8,endColumn=9,title=rule::m: 100%25 lost%0Ahere: here\n");
}

TEST(BaselineTest, IsSortedAndReadsBack) {
  const std::vector<BaselineEntry> entries{{"p", "a\"日", "r", "02"}, {"p", "b", "r", "01"}};
  EXPECT_EQ(std::get<0>(readBaseline(writeBaseline({entries[1], entries[0], entries[1]}))), entries);
  EXPECT_TRUE(std::get<0>(readBaseline(writeBaseline({}))).empty());
}

TEST(BaselineTest, RejectsWhatIsNoBaseline) {
  for (const char* text : {"", "[]", "{}", R"({"version": 1})", R"({"version": 1, "findings": {}})",
                           R"({"version": 1, "findings": [{"rule": 3}]})", R"({"version": 3, "findings": []})"})
    EXPECT_EQ(readBaseline(text).index(), 1) << text;
}

TEST(BaselineTest, SurvivesDeepNesting) {
  const std::string nested = std::string(200'000, '[') + std::string(200'000, ']');
  EXPECT_EQ(readBaseline(R"({"findings": )" + nested + R"(, "version": 1})").index(), 1);
}

TEST(UnifiedDiffTest, SplitsDistantChangesIntoHunks) {
  EXPECT_EQ(unifiedDiff("f", "1\n2\n3\n4\n5\n6\n7\n8\n9", "0\n1\n2\n3\n4\n5\n6\n7\n8\nnine"),
            "--- a/f\n+++ b/f\n@@ -1,3 +1,4 @@\n+0\n 1\n 2\n 3\n"
            "@@ -6,4 +7,4 @@\n 6\n 7\n 8\n-9\n\\ No newline at end of file\n+nine\n\\ No newline at end of file\n");
}

}  // namespace
}  // namespace inclint::report
