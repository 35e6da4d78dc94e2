#include "analysis/facts/reads/Groups.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void partialAggregate(const ModelFacts& model, Reporter& reporter) {
  const Write write = model.plan().write;
  if (write == Write::Insert || write == Write::OverwriteTable || write == Write::Custom)
    return;
  for (const PartialGroup& group : partialGroups(model)) {
    const Condition& filter = *group.cut.condition;
    if (group.window || filter.batch)
      continue;
    const std::string column = model.flow().quoteSubject(filter);
    Report& report = reporter
                         .report(filter.location, "`{}` {} is replaced by that of the recent rows alone", group.call,
                                 describeGroup(group))
                         .label(group.location, "this is computed after the filter")
                         .example("{}", group.cut.example())
                         .instance(group.instance)
                         .assume(group.cut.assumption)
                         .about(Cause::sqlAt(filter.location))
                         .about(Cause::sqlAt(group.location));
    if (group.cut.period) {
      report.primary("this starts in the middle of a {}", nameOf(*group.cut.period))
          .help("truncate the bound to the {}", nameOf(*group.cut.period));
    } else {
      // The rows of a group often get one write time from their parent.
      const bool writtenTogether = model.flow().subjectTraits(filter).role == TimeRole::Clock;
      report.primary("this leaves out the earlier rows of a group")
          .severity(group.picks || writtenTogether ? Severity::Advice : Severity::Warning)
          .assume(format("the rows of one group are taken to differ in `{}`", column))
          .help("use the filter to choose the groups that changed, and read all of their rows");
    }
  }
}

}  // namespace inclint::rules
