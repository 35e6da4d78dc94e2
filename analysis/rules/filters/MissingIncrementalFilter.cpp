#include "analysis/facts/reads/Overlap.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void missingIncrementalFilter(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  const bool keyed = plan.write == Write::Merge || plan.write == Write::DeleteByKey;
  if (plan.microbatch || plan.fullRefresh.value_or(false) || (plan.write != Write::Insert && !keyed) ||
      overlapOf(model).kind != Overlap::Kind::Everything)
    return;
  // Adding the whole input under the time of each run is how a history of snapshots is kept.
  if (!keyed && stampsEachRun(model.flow()))
    return;
  const dbt::Setting* materialized = model.config().find("materialized");
  reporter
      .report(materialized->inherited ? Location{} : materialized->keyLocation,
              keyed ? "every run reads and rewrites all rows" : "every run inserts all rows again")
      .primary("no filter limits the rows of an incremental run")
      .severity(keyed ? costSeverity(model.declared()) : Severity::Error)
      .consequence(keyed ? Consequence::FullScan : Consequence::DuplicatedRows)
      .help("filter the input under `is_incremental()`, or materialize the model as a table")
      .about(Cause::noFilter())
      .about(Cause::strategy());
}

}  // namespace inclint::rules
