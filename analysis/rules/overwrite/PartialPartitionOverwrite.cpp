#include "analysis/facts/reads/Wholeness.h"
#include "analysis/facts/writes/Partitions.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// A partition that holds one new row is replaced by the new rows alone.
void partialPartitionOverwrite(const ModelFacts& model, Reporter& reporter) {
  const Flow& flow = model.flow();
  const std::vector<PartitionColumn> columns = overwrittenColumns(model);
  Grouping partitions{&flow.tree().root()};
  std::vector<std::string> names;
  for (const PartitionColumn& column : columns) {
    partitions.keys.push_back(column.partition);
    names.push_back(column.output.name);
  }
  const std::optional<GroupCut> cut = columns.empty() ? std::nullopt : findCut(flow, partitions);
  if (!cut)
    return;
  const Condition& filter = *cut->condition;
  Report& report =
      reporter.report(filter.location, "a partition of {} is replaced by only a part of its rows", quotedList(names))
          .label(model.plan().partitioning->columns.location, "these partitions are overwritten whole")
          .example("{}", cut->example())
          .assume(cut->assumption)
          .about(Cause::partitioning())
          .about(Cause::sqlAt(filter.location));
  if (cut->period) {
    report.primary("this starts in the middle of a {}", nameOf(*cut->period))
        .help(filter.batch ? "make `batch_size` a {}, like the partitions" : "truncate the bound to the {}",
              nameOf(*cut->period));
  } else {
    report.primary("this is not a bound on the partition column")
        .assume(format("the rows of one partition are taken to differ in `{}`", flow.quoteSubject(filter)))
        .help("use the filter to choose partitions, and read all of their rows");
  }
}

}  // namespace inclint::rules
