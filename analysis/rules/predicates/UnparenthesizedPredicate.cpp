#include "analysis/facts/writes/PredicateSyntax.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// dbt writes `key match and a or b`, which SQL reads as `(key match and a) or b`.
void unparenthesizedPredicate(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  const char* outcome = plan.write == Write::Merge ? "overwritten" : "deleted";
  const char* escaped = plan.write == Write::DeleteByBatch ? "the batch's window" : "the match on the key";
  if (plan.write == Write::DeleteByPredicates || plan.scope.filtersNewRows)
    escaped = "the other predicates";
  for (const Text* predicate : escapingPredicates(model)) {
    reporter
        .report(predicate->locate(), "unrelated rows are {}, because an `or` escapes {}",
                plan.scope.filtersNewRows ? "written" : outcome, escaped)
        .primary("dbt joins this on with a bare `and`")
        .help("put brackets round the whole predicate")
        .instance("predicate")
        .about(Cause::sqlAt(predicate->locate()));
  }
}

}  // namespace inclint::rules
