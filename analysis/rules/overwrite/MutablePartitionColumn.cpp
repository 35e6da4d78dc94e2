#include "analysis/facts/writes/Partitions.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void mutablePartitionColumn(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  if ((plan.write != Write::OverwritePartitions && plan.write != Write::OverwriteListed) || !plan.partitioning)
    return;
  for (const PartitionColumn& column : layoutColumns(model, plan.partitioning->columns)) {
    const Traits traits = model.flow().traits(column.output);
    if (!traits.changes.value_or(traits.role == TimeRole::Update && traits.isTime()))
      continue;
    reporter
        .report(plan.partitioning->columns.location,
                "a row that changes is written to a new partition of `{}` and stays in its old one", column.output.name)
        .primary("only the partitions of the new rows are replaced")
        .label(traits.roleClue.location, "`{}` is {}", traits.roleClue.name, traits.describeRole())
        .assume(traits.roleAssumption())
        .help("partition on a time that never changes, or merge on a key")
        .subject(column.output.name)
        .about(Cause::sqlAt(traits.roleClue.location));
  }
}

}  // namespace inclint::rules
