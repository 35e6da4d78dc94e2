#include "analysis/facts/reads/Overlap.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {
namespace {

/// Teams often keep a key as a note of the grain, which does harm only where an append reads stored rows again.
bool keyIsOnlyANote(const ModelFacts& model) {
  return model.plan().write != Write::Insert || !model.hasFlow() || overlapOf(model).kind < Overlap::Kind::Updates;
}

}  // namespace

void ignoredConfig(const ModelFacts& model, Reporter& reporter) {
  for (const plan::IgnoredSetting& ignored : model.plan().ignored) {
    if (ignored.inherited)
      continue;  // It may be there for other models of the folder.
    reporter.report(ignored.location, "{}", ignored.message)
        .primary("this has no effect")
        .label(model.plan().strategyIsExplicit ? model.plan().strategyLocation : Location{}, "the strategy is `{}`",
               model.plan().strategyName)
        .severity(ignored.setting == "unique_key" && keyIsOnlyANote(model) ? Severity::Advice : Severity::Warning)
        .help("{}", ignored.help)
        .subject(ignored.setting)
        .about(Cause::setting(ignored.setting));
  }
}

}  // namespace inclint::rules
