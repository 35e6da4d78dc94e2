#include "analysis/lint/Rule.h"
#include "analysis/time/Describe.h"

namespace inclint::rules {

void unprotectedFullRefresh(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  if (!plan.microbatch || plan.fullRefreshIsUnknown || plan.fullRefresh == false)
    return;
  const plan::Microbatch& batches = *plan.microbatch;
  const dbt::Setting* always = plan.fullRefresh ? model.config().find("full_refresh") : nullptr;
  reporter
      .report(always ? always->keyLocation : plan.strategyLocation,
              "{} replaces the table and replays every {} since {}", always ? "every run" : "`--full-refresh`",
              batches.batchSize ? nameOf(*batches.batchSize) : "batch",
              batches.begin ? time::describe(*batches.begin) : "`begin`")
      .primary("`full_refresh` is {}", always ? "true" : "not set")
      .example("a backfill of one week with `--full-refresh` leaves only that week in the table")
      .severity(costSeverity(model.declared()))
      .help("set `full_refresh` to false");
}

}  // namespace inclint::rules
