#include "analysis/facts/writes/Predicates.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// The warehouse picks partitions before it runs any subquery.
void unprunablePredicate(const ModelFacts& model, Reporter& reporter) {
  const std::vector<PartitionedRead>& reads = partitionedReads(model);
  for (const PartitionedRead& read : reads) {
    if (read.pruning != Pruning::Dynamic || read.firstBuild || read.table.own)
      continue;
    reporter.report(read.best, "every partition of `{}` is scanned", read.table.name)
        .primary("this bound on `{}` is not a constant", read.column)
        .severity(costSeverity(declaredOn(model.project(), *read.table.node)))
        .help("fetch the value with `run_query` and paste it in, or add a constant bound")
        .subject(read.table.name)
        .about(Cause::sqlAt(read.location));
  }
  if (!prunesOnlyByConstants(model) || model.plan().predicates.items.empty())
    return;
  if (const PredicatePruning best = predicatePruning(model); best.pruning == Pruning::Dynamic) {
    reporter.report(best.predicate->locate(), "the merge scans every partition of the table")
        .primary("this bound is not a constant")
        .severity(costSeverity(model.declared()))
        .help("bound the partition column by a constant, such as arithmetic on the current date")
        .about(Cause::predicates())
        .about(Cause::sqlAt(best.predicate->locate()));
  }
}

}  // namespace inclint::rules
