#include "analysis/facts/rows/Joins.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void unwatchedJoin(const ModelFacts& model, Reporter& reporter) {
  const Write write = model.plan().write;
  if (write == Write::OverwriteTable || write == Write::Custom)
    return;
  for (const UnwatchedTable& joined : findUnwatchedTables(model.flow())) {
    reporter.report(joined.location, "stored rows keep their old `{}` when `{}` changes", joined.column, joined.table)
        .primary("nothing looks for changes here")
        .label(joined.filter->location, "only this decides which rows are read again")
        .instance(lower(joined.table))
        .help("filter on the latest change time of both tables, or join in a view downstream");
  }
}

}  // namespace inclint::rules
