#include "analysis/facts/reads/Watermarks.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void sharedWatermark(const ModelFacts& model, Reporter& reporter) {
  const std::optional<SharedWatermark> shared = findSharedWatermark(model.flow(), model.projectFacts());
  if (!shared)
    return;
  const Condition& condition = *shared->condition;
  const std::optional<time::Reach> reach = reachOf(model.flow(), condition);
  // With a lookback it takes a long delay to lose anything.
  const bool hasMargin = condition.lower->looksBackByUnknown || (reach && reach->least >= std::chrono::hours(1));
  reporter.report(condition.location, "whichever of {} is behind loses rows", quotedList(shared->tables))
      .primary("the faster input moves `max({})` for both", condition.watermark()->column)
      .severity(hasMargin || !shared->sources ? Severity::Advice : Severity::Warning)
      .help("store which input a row came from, and take each maximum over that input's rows");
}

}  // namespace inclint::rules
