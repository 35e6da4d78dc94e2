#include "analysis/facts/template/Branches.h"
#include "analysis/facts/template/Written.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// dbt refuses a `ref()` that is not among the dependencies that it found while parsing.
void refOnlyInIncremental(const ModelFacts& model, Reporter& reporter) {
  for (const dbt::RelationUse* use : unparsedRefs(model)) {
    const std::string ref = spellRef(model.project(), *use);
    Report& report =
        reporter.report(use->location, "incremental runs fail, because dbt does not know that they need `{}`", ref)
            .primary("parsing never reaches this call")
            .subject(use->uniqueId);
    if (use->node == model.id()) {
      report.help("use `{{{{ this }}}}` for the model's own table");
      continue;
    }
    const SourceFile& file = model.project().sources().file(model.start().span.file);
    const std::string hint = format("depends_on: {{{{ {} }}}}", ref);
    report.help("add `-- {}` outside the branch", hint)
        .fix({file.id, file.start, file.start}, leadingComment(file, hint));
  }
}

}  // namespace inclint::rules
