#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analysis/time/Bound.h"
#include "tools/verify/translate/Program.h"

namespace inclint::verify {

using time::Duration;

/// What a model's own conditions say about when its runs and rows must be placed.
struct Schedule {
  Duration period = std::chrono::days(1);
  bool periodIsDeclared = false;
  /// Rows outside these times pass no filter.
  std::optional<Instant> notBefore;
  std::optional<Instant> notAfter;
  /// How far behind its anchor each of the model's bounds lies, in ascending order.
  std::vector<Duration> reaches;
  TimeUnit coarsestUnit = TimeUnit::Day;
  bool followsWatermark = false;
  bool followsCalendar = false;  ///< A scheduler's date is rounded to a week or more, so runs may be that far apart.
  /// The full query keeps only recent rows too.
  bool movingWindow = false;
  /// The times that a scheduler supplies, and whether each is the end of the run's interval rather than its start.
  std::map<std::string, bool> parameters;
};

/// `runsEvery` is what is declared, if anything.
Schedule scheduleOf(const Program& program, std::optional<Duration> runsEvery);

/// The comparisons under `root` whose result differs from run to run.
std::vector<ExprId> runTests(const Algebra& algebra, RelId root);

}  // namespace inclint::verify
