#include "tools/report/UnifiedDiff.h"

#include <algorithm>
#include <span>
#include <vector>

#include "frontend/basic/Format.h"

namespace inclint::report {
namespace {

constexpr std::size_t kContextLines = 3;

using Lines = std::span<const std::string_view>;

struct DiffLine {
  char sign = ' ';
  std::string_view text;
};

/// Each with its line ending.
std::vector<std::string_view> linesOf(std::string_view text) {
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    lines.push_back(text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1));
    text.remove_prefix(lines.back().size());
  }
  return lines;
}

/// The fewest lines to drop from each side so that both go on with the same line, or end.
std::pair<std::size_t, std::size_t> linesToNextMatch(Lines before, Lines after) {
  for (std::size_t total = 0; total < before.size() + after.size(); ++total) {
    for (std::size_t removed = 0; removed <= total && removed < before.size(); ++removed) {
      if (total - removed < after.size() && before[removed] == after[total - removed])
        return {removed, total - removed};
    }
  }
  return {before.size(), after.size()};
}

std::vector<DiffLine> alignLines(Lines before, Lines after) {
  std::vector<DiffLine> lines;
  const auto take = [&](char sign, Lines& side, std::size_t count) {
    for (const std::string_view text : side.first(count))
      lines.push_back({sign, text});
    side = side.subspan(count);
  };
  while (!before.empty() || !after.empty()) {
    const auto [removed, added] = linesToNextMatch(before, after);
    take('-', before, removed);
    take('+', after, added);
    if (!before.empty()) {
      take(' ', before, 1);
      after = after.subspan(1);
    }
  }
  return lines;
}

bool isNearChange(const std::vector<DiffLine>& lines, std::size_t index) {
  for (std::size_t near = index - std::min(index, kContextLines); near <= index + kContextLines; ++near) {
    if (near < lines.size() && lines[near].sign != ' ')
      return true;
  }
  return false;
}

}  // namespace

std::string unifiedDiff(const std::string& path, std::string_view before, std::string_view after) {
  const std::vector<DiffLine> lines = alignLines(linesOf(before), linesOf(after));
  std::string patch = format("--- a/{0}\n+++ b/{0}\n", path);
  std::size_t oldLine = 1;
  std::size_t newLine = 1;
  for (std::size_t index = 0; index < lines.size(); ++index, ++oldLine, ++newLine) {
    std::string body;
    std::size_t oldCount = 0;
    std::size_t newCount = 0;
    for (; index < lines.size() && isNearChange(lines, index); ++index) {
      const auto& [sign, text] = lines[index];
      body += format("{}{}{}", sign, text, text.ends_with('\n') ? "" : "\n\\ No newline at end of file\n");
      oldCount += sign == '+' ? 0 : 1;
      newCount += sign == '-' ? 0 : 1;
    }
    if (!body.empty())
      patch += format("@@ -{},{} +{},{} @@\n{}", oldCount == 0 ? 0 : oldLine, oldCount, newCount == 0 ? 0 : newLine,
                      newCount, body);
    oldLine += oldCount;
    newLine += newCount;
  }
  return patch;
}

}  // namespace inclint::report
