#include "analysis/facts/complete/Updates.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void unwatchedJoin(const ModelFacts& model, Reporter& reporter) {
  for (const MissedUpdate& missed : unreadChanges(model).faults) {
    if (!missed.joined)
      continue;
    reporter
        .report(missed.tableLocation, "stored rows keep their old `{}` when `{}` changes", missed.column, missed.table)
        .primary("nothing looks for changes here")
        .label(missed.filter->location, "only this decides which rows are read again")
        .severity(missed.assumption.empty() || missed.meantToCount ? Severity::Warning : Severity::Advice)
        .assume(missed.assumption)
        .instance(lower(missed.table))
        .help("filter on the latest change time of both tables{}, or join in a view downstream",
              missed.updateTime.empty() ? "" : format(", which for `{}` is `{}`", missed.table, missed.updateTime));
  }
}

}  // namespace inclint::rules
