#pragma once

#include <optional>
#include <vector>

#include "analysis/ir/Builder.h"

/// Turns the many spellings of an interval into `Shift`s.
namespace inclint::ir {

struct IntervalPart {
  ScalarId amount{};
  TimeUnit unit = TimeUnit::Day;
  bool back = false;
};

using Interval = std::vector<IntervalPart>;

/// Moves the sign of `amount` into `back`, and makes a Number literal of it if it is constant.
IntervalPart intervalPart(Builder& ir, ScalarId amount, TimeUnit unit);

/// Reads `'3 days'`, `'1 day, -2 hours'`, `'01:30:00'` or `n || ' days'`.
std::optional<Interval> intervalInText(Builder& ir, ScalarId text);

/// The parts of an expression that is an interval, or a sum, multiple or negation of intervals.
std::optional<Interval> intervalOf(Builder& ir, ScalarId value);

/// An expression that `intervalOf` reads back.
ScalarId addInterval(Builder& ir, const Interval& interval, Range range);

ScalarId addShift(Builder& ir, ScalarId value, const Interval& interval, bool back, Range range);

}  // namespace inclint::ir
