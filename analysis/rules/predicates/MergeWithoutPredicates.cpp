#include "analysis/facts/writes/Coverage.h"
#include "analysis/facts/writes/Partitions.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void mergeWithoutPredicates(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  if (plan.write != Write::Merge || plan.microbatch || !plan.configuredPredicates.none())
    return;
  const plan::TextList& layout = plan.partitioning ? plan.partitioning->columns : plan.clustering;
  for (const PartitionColumn& column : layoutColumns(model, layout)) {
    const Condition* filter = boundingCondition(model.flow(), column.output.term);
    if (filter == nullptr || model.flow().traits(column.output).moves())
      continue;
    reporter.report(layout.location, "the merge scans the whole table, although only recent rows can match")
        .primary("a predicate on `{}` would let it skip the rest", column.output.name)
        .label(filter->location, "new rows are bounded here")
        .severity(costSeverity(model.declared()))
        .help("add `incremental_predicates=[\"{}.{} >= ...\"]` at least as wide as the filter", plan.scope.targetAlias,
              column.output.name)
        .about(Cause::predicates());
  }
}

}  // namespace inclint::rules
