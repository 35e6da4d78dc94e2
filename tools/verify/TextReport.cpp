#include <algorithm>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "tools/verify/Report.h"
#include "tools/verify/Wording.h"

namespace inclint::verify {
namespace {

using report::printable;
using Grid = std::vector<std::vector<std::string>>;

/// The columns that matter come first, and JSON has all of them.
constexpr std::size_t kShownColumns = 6;
constexpr std::size_t kShownRows = 8;

std::string minuteOf(const std::string& time) {
  return time.size() == 19 && time.ends_with(":00") && parseInstant(time) ? time.substr(0, 16) : time;
}

std::vector<std::string> cellsOf(std::string label, const Values& values, const std::string& note = {}) {
  std::vector<std::string> cells{std::move(label)};
  for (std::size_t index = 0; index < std::min(values.size(), kShownColumns); ++index)
    cells.push_back(values[index] ? printable(minuteOf(*values[index])) : "NULL");
  cells.emplace_back(values.size() > kShownColumns ? "..." : "");
  cells.push_back(note);
  return cells;
}

void addAligned(Grid grid, std::vector<std::string>& lines) {
  if (const std::size_t rows = grid.size() - 1; rows > kShownRows + 1) {
    grid.resize(kShownRows + 1);
    grid.push_back({format("and {} more", rows - kShownRows)});
  }
  std::vector<std::size_t> widths(grid.front().size());
  for (const std::vector<std::string>& row : grid) {
    for (std::size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], report::displayWidth(row[column]));
  }
  for (const std::vector<std::string>& row : grid) {
    std::string line;
    for (std::size_t column = 0; column < row.size(); ++column) {
      if (widths[column] > 0)
        line += row[column] + std::string(widths[column] - report::displayWidth(row[column]) + 2, ' ');
    }
    lines.push_back(line.erase(line.find_last_not_of(' ') + 1));
  }
}

void addList(std::string& text, const char* label, const std::vector<std::string>& items) {
  if (!items.empty())
    text += format("  {:<14}{}\n", label, printable(join(items, ", ")));
}

std::string textOf(const Verification& model, report::Palette palette) {
  using report::Ink;
  const Ink ink = model.verdict == Verdict::Breaks  ? Ink::Red
                  : model.verdict == Verdict::Holds ? Ink::Cyan
                                                    : Ink::Yellow;
  const std::string verdict = palette.paint(ink, nameOf(model.verdict));
  const std::string name = palette.paint(Ink::Bold, printable(model.name));
  if (model.verdict == Verdict::Unsupported)
    return format("{} is {}: {}\n  --> {}\n", name, verdict, printable(model.reason), printable(model.place));
  std::string text = format("{} {} {}\n", name, verdict, model.reason);
  if (const ScenarioResult* broken = model.broken()) {
    text += format("  --> {}\n\n", printable(model.path));
    for (const std::string& line : linesOf(*broken->counterexample))
      text += line.empty() ? "\n" : "  " + line + "\n";
    text += "\n";
  }
  const Tolerances tolerances = tolerancesOf(model);
  addList(text, "holds:", tolerances.holds);
  addList(text, "breaks:", tolerances.breaks);
  addList(text, "not required:", tolerances.notRequired);
  for (const std::string& assumption : model.assumptions)
    addList(text, "assumes:", {assumption});
  return text;
}

}  // namespace

std::vector<std::string> linesOf(const Counterexample& example) {
  std::vector<std::string> lines;
  for (std::size_t index = 0; index < example.runs.size(); ++index) {
    const Counterexample::Run& run = example.runs[index];
    const char* remark = index == 0 ? ", the first build" : run.inputs.empty() ? ", with nothing new" : "";
    lines.push_back(format("run {} at {}{}", index + 1, minuteOf(formatDateTime(run.at)), remark));
    for (const Counterexample::Table& table : run.inputs) {
      Grid grid{cellsOf(format("  {} {}", printable(table.name), index == 0 ? "has" : "gets"),
                        {table.columns.begin(), table.columns.end()})};
      for (const Counterexample::Row& row : table.rows)
        grid.push_back(cellsOf("", row.values, row.note));
      addAligned(std::move(grid), lines);
    }
  }
  lines.emplace_back();
  if (!example.failure.empty()) {
    lines.push_back("the last run fails: " + example.failure);
    return lines;
  }
  Grid grid{cellsOf("", {example.columns.begin(), example.columns.end()})};
  for (const Values& row : example.onlyStored)
    grid.push_back(cellsOf(example.storedAreCopies ? "extra copy in the table" : "only in the table", row));
  for (const Values& row : example.onlyInFullRefresh)
    grid.push_back(cellsOf("only in a full refresh", row));
  addAligned(std::move(grid), lines);
  return lines;
}

std::string asText(const std::vector<Verification>& models, report::Palette palette) {
  std::string text;
  std::vector<std::string> counts;
  // What breaks comes last, where it stays on the screen.
  for (const Verdict verdict : {Verdict::Holds, Verdict::Unsupported, Verdict::Breaks}) {
    std::size_t count = 0;
    for (const Verification& model : models) {
      count += model.verdict == verdict ? 1 : 0;
      text += model.verdict == verdict ? textOf(model, palette) + "\n" : "";
    }
    std::string word(nameOf(verdict));
    if (verdict != Verdict::Unsupported && count != 1)
      word.pop_back();
    if (count > 0)
      counts.push_back(format("{} {}", count, word));
  }
  return format("{}{}{}{}\n", text, report::counted(models.size(), "incremental model"), counts.empty() ? "" : ": ",
                join(counts, ", "));
}

}  // namespace inclint::verify
