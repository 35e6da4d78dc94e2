#include "analysis/facts/reads/Groups.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void partialWindow(const ModelFacts& model, Reporter& reporter) {
  if (model.plan().write == Write::OverwriteTable)
    return;
  for (const PartialGroup& group : partialGroups(model)) {
    const Condition& filter = *group.cut.condition;
    if (!group.window || filter.batch)
      continue;
    reporter.report(group.location, "the window {} starts afresh in each run", describeGroup(group))
        .primary("this sees only the rows that pass the filter")
        .label(filter.location, "earlier rows are dropped here")
        .example("{}", group.cut.example())
        .instance(group.instance)
        .assume(group.cut.assumption)
        .severity(group.picks ? Severity::Advice : Severity::Warning)
        .help("filter after the window, or read whole partitions of it")
        .about(Cause::sqlAt(group.location));
  }
}

}  // namespace inclint::rules
