#include "analysis/facts/template/Branches.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void aliasedBatchRef(const ModelFacts& model, Reporter& reporter) {
  if (!model.plan().microbatch || !model.plan().microbatch->aliasesInputs)
    return;
  for (const AliasedInput& input : aliasedBatchInputs(model)) {
    reporter.report(input.location, "every batch fails with a syntax error, because `{}` gets two aliases", input.name)
        .primary("dbt has already put a subquery with an alias before `{}`", input.alias)
        .help("read `{}` in a CTE, with no alias, and give the alias to the CTE", input.name)
        .subject(input.name);
  }
}

}  // namespace inclint::rules
