#include <algorithm>

#include "analysis/facts/reads/Watermarks.h"
#include "analysis/facts/rows/Instances.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void equalityWatermark(const ModelFacts& model, Reporter& reporter) {
  const Flow& flow = model.flow();
  const std::vector<const Condition*>& conditions = flow.conditions();
  const bool hasRange = flow.slice().size() > 1 && std::ranges::any_of(conditions, [](const Condition* each) {
                          return each->lower && each->values.empty();
                        });
  for (const Condition* condition : conditions) {
    if (condition->values.size() != 1 || condition->underOr || hasRange || flow[condition->subject].usesOwnTable)
      continue;
    const Traits traits = flow.subjectTraits(*condition);
    const std::optional<time::Reach> reach = reachOf(flow, *condition);
    if (!traits.isTime() || !reach || reach->greatest < time::Duration::zero())
      continue;
    const bool stuck = condition->watermark() != nullptr;
    const bool instant = traits.type == ir::Type::Timestamp && !traits.grain &&
                         condition->lower->countsFrom(time::Anchor::Kind::Clock) && !condition->rolling;
    if (!stuck && !instant)
      continue;
    reporter
        .report(condition->location,
                stuck ? "the table never advances, because no later `{}` passes `=`"
                      : "only rows whose `{}` is that very instant are read",
                flow.quoteSubject(*condition))
        .primary("this selects one value, not everything from it on")
        .severity(stuck ? Severity::Error : Severity::Warning)
        .instance(columnsBehind(flow, {condition->subject}))
        .help("use `>=`")
        .about(Cause::sqlAt(condition->location));
  }
}

}  // namespace inclint::rules
