#include "analysis/lint/Rule.h"

namespace inclint::rules {

void undefinedVar(const ModelFacts& model, Reporter& reporter) {
  // Only the first finding for a variable is kept, so one that both runs need is blamed on the first build.
  // Such a model cannot have run without it, so something outside the project most likely supplies it.
  for (const Run* run : {model.first(), model.incremental()}) {
    if (run == nullptr)
      continue;
    for (const dbt::UndefinedVar& variable : run->rendering().undefinedVars) {
      reporter
          .report(variable.location, "{} unless it is given the variable `{}`",
                  run == model.first() ? "the first build fails" : "the first build passes, but the next run fails",
                  variable.name)
          .primary("`{}` has no default and no definition", variable.name)
          .severity(run == model.first() ? Severity::Advice : Severity::Warning)
          .help(
              "define it under `vars`, give it a default or, if a scheduler passes it, add it to `runtime-vars` in "
              "`.inclint.yml`")
          .subject(variable.name);
    }
  }
}

}  // namespace inclint::rules
