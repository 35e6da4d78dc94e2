#include "analysis/lint/Rule.h"

namespace inclint::rules {

void invalidSql(const ModelFacts& model, Reporter& reporter) {
  const auto isMalformed = [](const Run* run) {
    return run != nullptr && run->error() && run->error()->kind == ir::BindError::Kind::Malformed;
  };
  if (!isMalformed(model.first()) || !isMalformed(model.incremental()))
    return;
  const Run& run = *model.incremental();
  reporter.report(run.rendering().text.locate(run.error()->range), "every run fails with a syntax error")
      .primary("{}", run.error()->message)
      .help("mend the SQL; until then only the model's config is checked");
}

}  // namespace inclint::rules
