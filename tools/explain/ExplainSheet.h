#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "tools/report/Terminal.h"

namespace inclint::cli {

/// The text of `explain`: headings over indented lines. Whatever is added is made printable and its holes are named.
class Sheet {
 public:
  Sheet(const dbt::Project& project, report::Palette palette) : project_(project), palette_(palette) {}

  void heading(std::string_view title);
  /// A sentence, wrapped to the width of the sheet, with its place if that is valid.
  void say(std::string_view sentence, const Location& location = {});
  /// Rows of equally many cells, in aligned columns. A last cell that does not fit goes below its row.
  void table(std::vector<std::vector<std::string>> rows);
  /// Lines that are already printable, and must not be wrapped.
  void drawing(const std::vector<std::string>& lines);

  /// "models/orders.sql:4". Empty for a location that is not valid.
  std::string place(const Location& location) const;
  const report::Palette& palette() const { return palette_; }
  const std::string& text() const { return text_; }

 private:
  std::string shown(std::string_view text) const;

  const dbt::Project& project_;
  report::Palette palette_;
  std::string text_;
};

/// Where the time columns come from, and what a run at `now` reads and replaces. The model must have a flow.
void explainTime(const ModelFacts& model, Instant now, Sheet& sheet);

}  // namespace inclint::cli
