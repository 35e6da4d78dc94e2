#include <algorithm>

#include "analysis/facts/rows/Flow.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void overwriteReplacesTable(const ModelFacts& model, Reporter& reporter) {
  if (model.plan().write != Write::OverwriteTable)
    return;
  const Flow& flow = model.flow();
  const std::vector<const RowNode*> sources = drivers(flow.tree().root());
  // A query that returns the stored rows too gives the complete result.
  if (std::ranges::any_of(sources, [&](const RowNode* source) { return flow.slices().readsOwnTable(*source); }))
    return;
  for (const Condition* filter : flow.conditions()) {
    if (!filter->restricts() || filter->rolling || filter->kind == Condition::Kind::Opaque)
      continue;
    reporter.report(model.plan().strategyLocation, "each run replaces the whole table with only the new rows")
        .primary("this overwrites everything, as there are no partitions to go by")
        .label(filter->location, "the query returns only these")
        .help("use `merge`, `delete+insert` or `microbatch`{}",
              incrementalFacts(model.plan().adapter).partitionSetting.empty() ? "" : ", or partition the table");
  }
}

}  // namespace inclint::rules
