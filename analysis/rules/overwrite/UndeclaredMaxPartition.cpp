#include "analysis/facts/template/Branches.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// dbt declares the variable only ahead of the statement that stages new rows in a table.
void undeclaredMaxPartition(const ModelFacts& model, Reporter& reporter) {
  const std::optional<Location> use = undeclaredMaxPartitionUse(model);
  if (!use)
    return;
  const plan::WritePlan& plan = model.plan();
  const char* write = plan.write == Write::OverwriteListed ? "an overwrite of listed partitions" : "a merge";
  reporter.report(*use, "the second run fails, because `_dbt_max_partition` is not declared")
      .primary("dbt does not declare this {}", plan.partitioning ? format("for {} that ignores schema changes", write)
                                                                 : "for a table with no partitions")
      .help("use a constant bound, or `insert_overwrite` with `partition_by` and no `partitions`");
}

}  // namespace inclint::rules
