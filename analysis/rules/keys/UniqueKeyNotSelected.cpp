#include "analysis/lint/Rule.h"

namespace inclint::rules {

void uniqueKeyNotSelected(const ModelFacts& model, Reporter& reporter) {
  std::optional<OutputColumns> columns;
  for (const Text& key : model.plan().key.items) {
    const std::optional<std::string> name = columnNamed(key.str());
    if (!name || !model.lacksColumn(*name))
      continue;
    if (!columns)
      columns = model.columns(*model.incremental());
    Report& report =
        reporter.report(key.locate(), "the second run fails, because the key `{}` is not a column", key.str())
            .primary("the query has no output of this name")
            .help("select `{}`, or name the output columns that identify a row", key.str())
            .subject(*name)
            .about(Cause::uniqueKey());
    if (const std::optional<std::string> meant = nearest(*name, columns->names()))
      report.help("use the output's name, which may be `{}`", *meant);
  }
}

}  // namespace inclint::rules
