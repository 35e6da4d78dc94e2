#include "analysis/facts/reads/BatchInputs.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void eventTimeNotUtc(const ModelFacts& model, Reporter& reporter) {
  const std::optional<EventTimeDrift> drift = findEventTimeDrift(model);
  if (!drift || drift->kind != EventTimeDrift::Kind::Zone)
    return;
  const OutputValue eventTime = *eventTimeOf(model);
  reporter
      .report(model.plan().microbatch->eventTimeLocation,
              "rows near the edge of a batch are lost or repeated, because `{}` is local time", eventTime.name)
      .primary("stored rows are replaced by this")
      .label(eventTime.location, "this converts `{}` to {}", drift->input.column,
             drift->detail == "?" ? "another zone" : drift->detail)
      .label(drift->input.setting, "`{}` is read by the unconverted time", drift->input.table.name)
      .help("batch on `{}`, and keep the local time as another column", drift->input.column);
}

}  // namespace inclint::rules
