#pragma once

#include <chrono>
#include <compare>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "analysis/lint/Finding.h"

namespace inclint::report {

/// Which instance of a finding one is, and how bad. See `Finding`.
struct Hazard {
  std::string instance;
  Severity severity = Severity::Warning;  ///< The rule's own, whatever level the settings give it.
  Consequence consequence = Consequence::WrongValues;
  std::optional<std::chrono::minutes> gap;

  auto operator<=>(const Hazard&) const = default;
};

/// An instance of a finding that a team has accepted. The fingerprint and the hazard are matched; the rest says what it
/// was and where to expect it.
struct BaselineEntry {
  std::string project;
  std::string model;
  std::string rule;
  std::string fingerprint;
  std::optional<Hazard> hazard;  ///< An entry from version 1 has none, and accepts every instance however bad.

  auto operator<=>(const BaselineEntry&) const = default;
};

/// JSON with one entry on each line, sorted, so that a change to the findings is a small diff.
std::string writeBaseline(std::vector<BaselineEntry> entries);
/// The entries, or what is wrong with the text.
std::variant<std::vector<BaselineEntry>, std::string> readBaseline(std::string_view text);

}  // namespace inclint::report
