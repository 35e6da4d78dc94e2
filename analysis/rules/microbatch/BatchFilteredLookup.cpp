#include "analysis/facts/reads/BatchInputs.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void batchFilteredLookup(const ModelFacts& model, Reporter& reporter) {
  for (const BatchInput& lookup : cutLookups(model)) {
    reporter
        .report(lookup.location, "the join finds only rows of `{}` whose `{}` is in the batch", lookup.table.name,
                lookup.column)
        .primary("dbt cuts this to the batch")
        .label(lookup.setting, "because of this")
        .help("add `.render()` to the call, so that all of it is read")
        .subject(lookup.table.name);
  }
}

}  // namespace inclint::rules
