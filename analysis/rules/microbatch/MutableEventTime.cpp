#include "analysis/facts/reads/BatchInputs.h"
#include "analysis/lint/Rule.h"
#include "analysis/time/Describe.h"

namespace inclint::rules {

// A batch replaces rows by their event time, so a row that moves to another batch leaves its old copy behind.
void mutableEventTime(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  if (!plan.microbatch || !plan.microbatch->eventTime || plan.write == Write::Merge)
    return;
  const std::optional<Traits> traits = eventTimeTraits(model);
  if (!traits || !traits->moves())
    return;
  const std::string& name = plan.microbatch->eventTime->str();
  Report& report = reporter
                       .report(plan.microbatch->eventTimeLocation,
                               "a row is stored twice when its `{}` moves to a later batch", name)
                       .primary("batches replace rows by this time alone")
                       .label(traits->roleClue.location,
                              equalsIgnoringCase(name, traits->roleClue.name) ? "`{1}` is {2}"
                                                                              : "`{0}` comes from `{1}`, which is {2}",
                              name, traits->roleClue.name, traits->describeRole())
                       .assume(traits->roleAssumption())
                       .help("batch on the time of the event itself, or merge on a `unique_key`")
                       .explains(Cause::uniqueKey())
                       .about(Cause::sqlAt(traits->roleClue.location));
  if (plan.microbatch->batchSize && plan.microbatch->lookback) {
    report.example(
        "a row that gets a new `{}` after {} is added to the current batch, and its old batch is not run again", name,
        time::describe(std::max<std::int64_t>(*plan.microbatch->lookback, 0) + 1, *plan.microbatch->batchSize));
  }
}

}  // namespace inclint::rules
