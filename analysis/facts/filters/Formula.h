#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "analysis/facts/query/Terms.h"

namespace inclint {

/// A test that has no logic of its own, such as a comparison, and which of its answers let a row through.
struct Atom {
  ir::ScalarId test{};
  const RowNode* at = nullptr;  ///< The node that evaluates it. For a flag, that is the select list which makes it.
  /// The operand of the filter's own `and`s and `or`s that it comes from.
  ir::ScalarId written{};
  Range range;  ///< With whatever negates it.
  bool negated = false;
  bool orNull = false;  ///< A row also passes when the test is NULL.
};

/// A filter in negation normal form. An empty `And` is true, and an empty `Or` false.
struct Formula {
  enum class Kind : std::uint8_t { Atom, And, Or };

  Kind kind = Kind::And;
  Atom atom;
  std::vector<Formula> operands;

  std::vector<Atom> atoms() const;
};

/// The answer that a test is taken to have, before any negation.
using Assumption = std::function<std::optional<bool>(const Atom&)>;

/// Reads through `not`, `case`, `is true`, `coalesce(test, false)` and columns that hold a test, so that
/// `case when ts > x then 1 else 0 end = 1` is the atom `ts > x`. Past `limits::kThresholdNodes`, the rest is atoms.
Formula normalForm(const ir::Query& query, Terms& terms, const RowNode& node, ir::ScalarId test,
                   const Assumption& assume = {});

}  // namespace inclint
