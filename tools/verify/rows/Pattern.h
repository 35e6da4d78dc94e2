#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "tools/verify/rows/Inputs.h"

namespace inclint::verify {

/// A value that several cells share, and what the query's conditions ask of it.
struct Variable {
  std::optional<std::string> pin;
  std::vector<std::string> avoided;
  std::optional<double> above;
  std::optional<double> below;
  std::string prefix;  ///< These two are for `like`.
  std::string suffix;
  bool isNull = false;
  /// A condition on it drops rows, so that other values are to be expected too.
  bool filtered = false;
  Duration offset{};  ///< For a time, which no two cells share.
  FieldFacts::Variation variation = FieldFacts::Variation::Distinct;
  int band = 0;          ///< Keeps the entities of one row apart, as a payer is from a payee.
  std::size_t copy = 0;  ///< Which of the pattern's rows of one table has it first.

  bool isConstrained() const {
    return pin || isNull || above || below || !avoided.empty() || !prefix.empty() || !suffix.empty();
  }
};

struct Cell {
  std::size_t variable = 0;
  int delta = 0;  ///< Added to the variable's value.
};

struct PatternRow {
  InputId input{};
  std::map<FieldId, Cell> cells;
  /// What it is joined by, if it is looked up. An event adds no second row with these values.
  std::vector<RowKey> keys;
  bool drives = false;
  bool optional = false;  ///< An outer join keeps rows that lack it.
};

/// The rows of one event, in all the tables that it touches, such that together they get through the query by one arm
/// of each union. It is the canonical database of that conjunctive query.
struct Pattern {
  std::vector<PatternRow> rows;
  std::vector<Variable> variables;
  int width = 1;  ///< One more than the greatest `delta`.
};

/// For each way through the unions that is needed to visit all their arms, the patterns to try, in order. They differ
/// in the side that they take of each `or`. A condition that cannot be solved is ignored, so only running a pattern
/// shows whether it gets through.
std::vector<std::vector<Pattern>> findPatterns(const Program& program, const Inputs& inputs);

}  // namespace inclint::verify
