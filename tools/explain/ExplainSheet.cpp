#include "tools/explain/ExplainSheet.h"

#include <algorithm>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "tools/host/Files.h"

namespace inclint::cli {
namespace {

constexpr std::size_t kSheetColumns = 80;

std::string wrapped(const std::vector<std::string>& words, std::size_t firstIndent, std::size_t laterIndent) {
  std::string text(firstIndent, ' ');
  std::size_t column = firstIndent;
  for (const std::string& word : words) {
    const std::size_t width = report::displayWidth(word);
    if (&word != &words.front()) {
      const bool fits = column + 1 + width <= kSheetColumns;
      text += fits ? " " : '\n' + std::string(laterIndent, ' ');
      column = fits ? column + 1 : laterIndent;
    }
    text += word;
    column += width;
  }
  return text + '\n';
}

}  // namespace

std::string Sheet::shown(std::string_view text) const {
  return report::printable(oneLine(describeHoles(text, project_.symbols())));
}

std::string Sheet::place(const Location& location) const {
  if (!location.valid())
    return {};
  const SourceManager& sources = project_.sources();
  const Span& span = location.span;
  return format("{}:{}", shownPath(sources.file(span.file).path), sources.lineColumn(span.file, span.begin).line);
}

void Sheet::heading(std::string_view title) {
  text_ += format("{}{}\n", text_.empty() ? "" : "\n", palette_.paint(report::Ink::Bold, shown(title)));
}

void Sheet::say(std::string_view sentence, const Location& location) {
  std::vector<std::string> words = split(shown(sentence), ' ');
  if (location.valid())
    words.push_back(format("({})", shown(place(location))));
  text_ += wrapped(words, 2, 4);
}

void Sheet::table(std::vector<std::vector<std::string>> rows) {
  std::vector<std::size_t> widths(rows.empty() ? 0 : rows.front().size());
  for (std::vector<std::string>& row : rows) {
    for (std::size_t i = 0; i < widths.size(); ++i) {
      row[i] = shown(row[i]);
      widths[i] = std::max(widths[i], report::displayWidth(row[i]));
    }
  }
  for (const std::vector<std::string>& row : rows) {
    std::string line;
    for (std::size_t i = 0; i + 1 < widths.size(); ++i)
      line += row[i] + std::string(2 + widths[i] - report::displayWidth(row[i]), ' ');
    if (2 + report::displayWidth(line + row.back()) <= kSheetColumns)
      text_ += format("  {}\n", trim(line + row.back()));
    else
      text_ += format("  {}\n{}", trim(line), wrapped(split(row.back(), ' '), 6, 6));
  }
}

void Sheet::drawing(const std::vector<std::string>& lines) {
  for (const std::string& line : lines)
    text_ += line.empty() ? "\n" : format("  {}\n", line);
}

}  // namespace inclint::cli
