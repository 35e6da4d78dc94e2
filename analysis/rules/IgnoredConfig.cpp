#include "analysis/rules/PlanProblem.h"
#include "analysis/rules/Rule.h"

namespace inclint::rules {

void ignoredConfig(const ModelFacts& model, Reporter& reporter) {
  for (const plan::IgnoredSetting& ignored : model.plan().ignored) {
    if (ignored.inherited)
      continue;  // It may be there for other models of the folder.
    reporter.report(ignored.location, "{}", ignored.message)
        .primary("this has no effect")
        .label(model.plan().strategyIsExplicit ? model.plan().strategyLocation : Location{}, "the strategy is `{}`",
               model.plan().strategyName)
        .help("{}", ignored.help)
        .subject(ignored.setting)
        .about(usualName(ignored.setting));
  }
}

}  // namespace inclint::rules
