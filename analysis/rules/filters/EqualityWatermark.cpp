#include <algorithm>

#include "analysis/facts/reads/Timing.h"
#include "analysis/facts/rows/Instances.h"
#include "analysis/facts/rows/Link.h"
#include "analysis/lint/Edits.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void equalityWatermark(const ModelFacts& model, Reporter& reporter) {
  const Flow& flow = model.flow();
  const std::vector<const Condition*>& conditions = flow.conditions();
  const bool hasRange = flow.slice().size() > 1 && std::ranges::any_of(conditions, [](const Condition* each) {
                          return each->lower && each->values.empty();
                        });
  for (const Condition* condition : conditions) {
    if (condition->values.size() != 1 || condition->underOr || flow[condition->subject].usesOwnTable)
      continue;
    const Traits& traits = flow.subjectTraits(*condition);
    const std::optional<time::Reach> reach = reachOf(flow, *condition);
    const Watermark* watermark = condition->watermark();
    const std::optional<OutputValue> stored = watermark != nullptr ? flow.output(watermark->column) : std::nullopt;
    const bool ordered = traits.isTime() || (stored && link(flow, condition->subject, stored->term).related());
    if (!ordered || !reach || reach->greatest < time::Duration::zero())
      continue;
    const bool stuck = watermark != nullptr && !hasRange;
    const bool instant = traits.type == ir::Type::Timestamp && !traits.grain &&
                         condition->lower->countsFrom(time::Anchor::Kind::Clock) && !condition->rolling;
    if (!stuck && !instant)
      continue;
    Report& report = reporter
                         .report(condition->location,
                                 stuck ? "the table never advances, because no later `{}` passes `=`"
                                       : "only rows whose `{}` is that very instant are read",
                                 flow.quoteSubject(*condition))
                         .primary("this selects one value, not everything from it on")
                         .severity(stuck ? Severity::Error : Severity::Warning)
                         .instance(columnsBehind(flow, {condition->subject}))
                         .help("write `{} >= {}`", flow.quoteSubject(*condition), condition->lower->text)
                         .about(Cause::sqlAt(condition->location));
    edit::lowerBound(model, *condition, std::nullopt, report);
  }
}

}  // namespace inclint::rules
