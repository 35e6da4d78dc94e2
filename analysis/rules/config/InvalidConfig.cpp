#include "analysis/facts/template/Misspellings.h"
#include "analysis/facts/template/Written.h"
#include "analysis/facts/writes/KeptColumns.h"
#include "analysis/lint/PlanProblem.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {
namespace {

/// The list that a string was meant to be, in a form that Jinja and YAML both read.
std::optional<std::string> listMeantBy(const plan::Problem& problem, std::string_view literal) {
  if (problem.wantsList)
    return format("[{}]", literal);
  if (!problem.sent || literal.find_first_of("'\"") != 0)
    return std::nullopt;
  std::vector<std::string> columns = split(literal.substr(1, literal.size() - 2), ',');
  for (std::string& column : columns) {
    if (!columnNamed(trim(column)) || column.find_first_of("'\"\\") != std::string::npos)
      return std::nullopt;
    column = format("{0}{1}{0}", literal.front(), trim(column));
  }
  return format("[{}]", join(columns, ", "));
}

}  // namespace

void invalidConfig(const ModelFacts& model, Reporter& reporter) {
  const SourceManager& sources = model.project().sources();
  if (const dbt::Setting* setting = misspelledMaterialization(model.project(), model.id())) {
    reporter
        .report(setting->value.location(), "every run fails, because dbt has no materialization `{}`",
                setting->value.str())
        .primary("the name must match exactly")
        .help("write `incremental`")
        .subject("materialized");
  }
  if (!model.config().isIncremental())
    return;
  if (const Text* column = unknownUpdateColumn(model)) {
    reporter
        .report(column->locate(), "the second run fails, because the merge updates `{}`, which is not a column",
                column->str())
        .primary("the query has no output of this name")
        .help("select `{}`, or take it out of `merge_update_columns`", column->str())
        .subject(lower(column->str()));
  }
  for (const plan::Problem& problem : model.plan().problems) {
    if (problem.kind != plan::Problem::Kind::InvalidConfig)
      continue;
    Report& report = reportProblem(model.plan(), problem, reporter);
    const dbt::Setting* setting = model.config().find(problem.setting);
    const Span literal = setting ? writtenString(sources, *setting) : Span{};
    if (const auto list = literal.valid() ? listMeantBy(problem, sources.text(literal)) : std::nullopt)
      report.fix(literal, *list, {setting->key});
  }
}

}  // namespace inclint::rules
