#include "analysis/lint/Rule.h"

namespace inclint::rules {

// With schema changes ignored, dbt inserts the columns that the first build gave the table.
void branchColumnsDiffer(const ModelFacts& model, Reporter& reporter) {
  const plan::SchemaChange onChange = model.plan().onSchemaChange;
  if (model.first() == nullptr || model.first()->error() || model.plan().write == Write::Custom ||
      (onChange != plan::SchemaChange::Ignore && onChange != plan::SchemaChange::Fail))
    return;
  if (model.sameOutputsInBothRuns())
    return;
  const OutputColumns first = model.columns(*model.first());
  const OutputColumns later = model.columns(*model.incremental());
  if (!first.complete || !later.complete)
    return;

  const auto report = [&](const OutputColumn& column, const char* message, const char* label) -> Report& {
    return reporter.report(column.location, message, column.name)
        .instance(column.name)
        .primary(label)
        .help("use one select list for both, and put only the filter under `is_incremental()`");
  };
  for (const OutputColumn& column : first.columns) {
    if (!column.name.empty() && !later.has(column.name))
      report(column, "the second run fails, because its query lacks `{}`", "only the first build selects this");
  }
  for (const OutputColumn& column : later.columns) {
    if (column.name.empty() || first.has(column.name))
      continue;
    if (onChange == plan::SchemaChange::Fail)
      report(column, "the second run fails, because the table lacks `{}`", "only incremental runs select this");
    else
      report(column, "`{}` never reaches the table", "only incremental runs select this")
          .consequence(Consequence::NoEffect);
  }
}

}  // namespace inclint::rules
