#include "analysis/facts/reads/Watermarks.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// The maximum of no rows is NULL, and no row passes a comparison with NULL.
void emptyTableWatermark(const ModelFacts& model, Reporter& reporter) {
  for (const Condition* condition : watermarkConditions(model.flow())) {
    const Watermark& watermark = *condition->watermark();
    if (watermark.hasFallback || condition->underOr)
      continue;
    reporter
        .report(watermark.location, watermark.fetched
                                        ? "if the table is ever empty, no later run can fill it"
                                        : "if the table is ever empty, it stays empty and every run succeeds")
        .primary("this is NULL for an empty table")
        .help("use `coalesce(max({}), <a value below all rows>)`", watermark.column)
        .instance(watermark.column)
        .about(Cause::storedColumn(watermark.column));
  }
}

}  // namespace inclint::rules
