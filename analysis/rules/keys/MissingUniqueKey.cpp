#include "analysis/facts/reads/Overlap.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// Without a key there is nothing to match on, so dbt inserts every row that the query returns.
void missingUniqueKey(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  if ((plan.strategy != Strategy::Merge && plan.strategy != Strategy::DeleteInsert) || !plan.configuredKey.none())
    return;
  for (const plan::Problem& problem : plan.problems) {
    if (problem.kind == plan::Problem::Kind::MissingKey) {
      reporter.report(problem.location, "{}", problem.message)
          .primary("{}", plan::describeFailure(plan, problem.fails))
          .severity(Severity::Error)
          .consequence(Consequence::RunFails)
          .help("{}", problem.help);
      return;
    }
  }
  const Overlap overlap = model.hasFlow() ? overlapOf(model) : Overlap{};
  const bool rereads = overlap.kind > Overlap::Kind::Unknown;
  if (plan.write == Write::Custom || (!plan.strategyIsExplicit && !rereads))
    return;

  Report& report =
      reporter
          .report(plan.strategyLocation,
                  rereads ? "rows that are read again are stored twice, because `{}` has no `unique_key`"
                          : "`{}` has no `unique_key`, so it only inserts and would store a row twice",
                  plan.strategyName)
          .primary(plan.strategyIsExplicit ? "with no key, this never matches a stored row"
                                           : "the default strategy never matches a stored row without a key")
          .severity(overlap.provable() ? Severity::Error : Severity::Warning)
          .assume(overlap.assumption)
          .help("set `unique_key` to the columns that identify a row; if rows are only ever added, {}",
                findStrategy(plan.adapter, Strategy::Append, plan.format) != nullptr
                    ? "say `incremental_strategy='append'` and filter with a strict `>`"
                    : "leave the strategy unset and filter with a strict `>`")
          .explains(Cause::predicates());
  if (rereads && overlap.condition != nullptr)
    report.label(overlap.condition->location, "{}", overlap.describe(model.flow()));
  if (plan.strategy != Strategy::Merge || !plan.strategyIsExplicit)
    report.about(Cause::uniqueKey()).about(Cause::preHook());
  if (!plan.strategyIsExplicit)
    report.about(Cause::noFilter());
}

}  // namespace inclint::rules
