#include "analysis/facts/reads/BatchInputs.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void eventTimeMismatch(const ModelFacts& model, Reporter& reporter) {
  using Kind = EventTimeDrift::Kind;
  const std::optional<EventTimeDrift> drift = findEventTimeDrift(model);
  if (!drift || drift->kind == Kind::Zone || model.plan().write == Write::Merge)
    return;
  const OutputValue eventTime = *eventTimeOf(model);
  const char* relation = "this does not come from `{0}`";
  if (drift->kind == Kind::Shifted)
    relation = "this is `{0}` moved in time";
  else if (drift->kind == Kind::Coarser)
    relation = "this is the {1} of `{0}`, which is longer than a batch";
  reporter
      .report(model.plan().microbatch->eventTimeLocation,
              "rows are lost or repeated when `{}` and `{}` fall in different batches", eventTime.name,
              drift->input.column)
      .primary("stored rows are replaced by `{}`", eventTime.name)
      .label(eventTime.location, relation, drift->input.column, drift->detail)
      .label(drift->input.setting, "`{}` is read by `{}`", drift->input.table.name, drift->input.column)
      .help("use one time column as the `event_time` of both");
}

}  // namespace inclint::rules
