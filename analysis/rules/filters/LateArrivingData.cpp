#include "analysis/facts/reads/Watermarks.h"
#include "analysis/facts/rows/Instances.h"
#include "analysis/lint/Rule.h"
#include "analysis/time/Describe.h"

namespace inclint::rules {

// A watermark on event time moves past rows that have not arrived yet.
void lateArrivingData(const ModelFacts& model, Reporter& reporter) {
  const Flow& flow = model.flow();
  if (followsArrival(flow))
    return;
  for (const Condition* condition : watermarkConditions(flow)) {
    const Traits traits = flow.subjectTraits(*condition);
    const std::optional<time::Reach> reach = reachOf(flow, *condition);
    if (!reach || !traits.isTime() || traits.role != TimeRole::Event || traits.moves() || traits.opaque)
      continue;
    const bool tooShort = traits.lateness && reach->greatest < *traits.lateness && traits.lateness->count() > 0;
    const bool skipsDay = traits.grain >= TimeUnit::Day && reach->greatest.count() < 0 && !stopsBeforeNow(flow);
    if (!tooShort && !skipsDay && (reach->greatest.count() > 0 || traits.lateness))
      continue;

    const std::string column = flow.quoteSubject(*condition);
    const std::optional<std::string> loadTime = loadTimeBeside(flow, *condition, model.projectFacts());
    Report& report =
        skipsDay
            ? reporter
                  .report(condition->location, "the rest of a {} is lost once a part of it is stored",
                          nameOf(*traits.grain))
                  .primary("`>` never reads the latest stored {} again", nameOf(*traits.grain))
                  .help("use `>=` with a `unique_key`, or store only complete periods")
            : reporter
                  .report(condition->location, "a row that arrives after one with a later `{}` is never loaded", column)
                  .primary("this is the time of the event, not of its arrival")
                  .help(loadTime ? "filter on `{}`, or subtract a lookback and set a `unique_key`"
                                 : "filter on a load time, or subtract a lookback and set a `unique_key`",
                        loadTime.value_or(""));
    if (tooShort && !skipsDay)
      report.primary("rows are declared to be up to {} late", time::describe(*traits.lateness));
    else if (!skipsDay)
      report.assume(
          format("`{}` is taken for an event time because of its name; if rows arrive in its order, declare "
                 "`meta: {{inclint: {{lateness: 0}}}}` on it",
                 column));
    if (tooShort)
      report.gap(*traits.lateness - reach->greatest);
    report.severity(tooShort || skipsDay || loadTime ? Severity::Warning : Severity::Advice)
        .instance(columnsBehind(flow, {condition->subject}))
        .about(Cause::storedColumn(condition->watermark()->column))
        .about(Cause::sqlAt(condition->location));
  }
}

}  // namespace inclint::rules
