#pragma once

#include <compare>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace inclint::report {

/// A finding that a team has accepted. Only the fingerprint is matched; the rest says what it was and where to expect
/// it.
struct BaselineEntry {
  std::string project;
  std::string model;
  std::string rule;
  std::string fingerprint;

  auto operator<=>(const BaselineEntry&) const = default;
};

/// JSON with one entry on each line, sorted, so that a change to the findings is a small diff.
std::string writeBaseline(std::vector<BaselineEntry> entries);
/// The entries, or what is wrong with the text.
std::variant<std::vector<BaselineEntry>, std::string> readBaseline(std::string_view text);

}  // namespace inclint::report
