#include "analysis/facts/writes/Pruning.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void missingPartitionFilter(const ModelFacts& model, Reporter& reporter) {
  for (const PartitionedRead& read : partitionedReads(model)) {
    if (!read.requiresFilter || (read.pruning != Pruning::None && read.pruning != Pruning::Dynamic))
      continue;
    reporter
        .report(read.location, "{} fails, because it reads `{}` without a filter on `{}`",
                read.firstBuild ? "the first build" : "an incremental run", read.table.name, read.column)
        .primary("no constant bound on `{}` covers this read", read.column)
        .label(read.requirement, "the table requires one")
        .label(read.best, "this bound is not a constant")
        .help("add a condition such as `{} >= <constant>` to this read{}", read.column,
              read.firstBuild ? ", outside `is_incremental()` too" : "; `incremental_predicates` do not reach it")
        .subject(read.table.name)
        .about(Cause::sqlAt(read.location));
  }
}

}  // namespace inclint::rules
