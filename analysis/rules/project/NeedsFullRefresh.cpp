#include "analysis/rules/project/NeedsFullRefresh.h"

#include "analysis/facts/model/Change.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {
namespace {

std::string refreshAdvice(const Change& change) {
  return change.refusesFullRefresh ? "lift `full_refresh: false` and run the model once with `--full-refresh`"
                                   : "run the model once with `--full-refresh`";
}

std::string dayOrTime(Instant time) {
  return floorTo(time, TimeUnit::Day) == time ? formatDate(time) : formatDateTime(time);
}

/// "`a` and `b`", or "`a`, `b`, `c` and 7 more columns".
std::string someColumns(const std::vector<ChangedColumn>& columns) {
  constexpr std::size_t kMostNamed = 4;
  std::vector<std::string> names;
  for (std::size_t i = 0; i < columns.size() && i < kMostNamed; ++i)
    names.push_back(columns[i].name);
  if (columns.size() <= kMostNamed)
    return quotedList(names);
  names.pop_back();
  return format("`{}` and {} more columns", join(names, "`, `"), columns.size() - names.size());
}

void reportBegin(const Change& change, Reporter& reporter) {
  const std::string before = dayOrTime(change.begin->before);
  const std::string after = dayOrTime(change.begin->after);
  const bool earlier = change.begin->after < change.begin->before;
  Report& report =
      earlier ? reporter.report(change.begin->location, "rows from {} up to {} are never loaded", after, before)
              : reporter.report(change.begin->location, "rows from {} up to {} stay in the table", before, after);
  report.primary("`begin` was {}", before).subject("begin").help("{}", refreshAdvice(change));
  if (earlier)
    report.consequence(Consequence::LostRows)
        .help("backfill them")
        .backfill({change.begin->after, change.begin->before});
}

void reportSetting(const Change& change, const SettingChange& setting, Reporter& reporter) {
  const auto inWords = [](const std::string& value) { return value.empty() ? "none" : value; };
  reporter
      .report(setting.location, "stored rows follow the old `{}`, which was {} and is now {}", setting.setting,
              inWords(setting.before), inWords(setting.after))
      .subject(setting.setting)
      .help("{}", refreshAdvice(change));
}

void reportColumnList(const Change& change, Reporter& reporter) {
  const bool fails = change.onSchemaChange == plan::SchemaChange::Fail;
  if (!fails && change.onSchemaChange != plan::SchemaChange::Ignore)
    return;
  if (!change.added.empty()) {
    reporter
        .report(change.added.front().location,
                fails ? "the next run fails, because the table lacks {}" : "the table never gets {}",
                someColumns(change.added))
        .primary("this column is new, and `on_schema_change` is `{}`", fails ? "fail" : "ignore")
        .consequence(fails ? Consequence::RunFails : Consequence::NoEffect)
        .subject("added columns")
        .help("{}, or set `on_schema_change` to `append_new_columns`", refreshAdvice(change));
  }
  if (!change.removed.empty()) {
    reporter
        .report({}, "the next run fails, because the table has {} and the query no longer does",
                someColumns(change.removed))
        .consequence(Consequence::RunFails)
        .subject("removed columns")
        .help("{}, or set `on_schema_change` to `sync_all_columns`", refreshAdvice(change));
  }
}

void reportLogic(const Change& change, Reporter& reporter) {
  reporter
      .report(change.recomputed.front().location, "stored rows keep the old logic of {}",
              someColumns(change.recomputed))
      .primary("`{}` is now computed differently", change.recomputed.front().name)
      .subject("column logic")
      .help("{}{}", refreshAdvice(change), change.isMicrobatch ? ", or backfill the batches that it matters for" : "");
}

}  // namespace

std::vector<Finding> needsFullRefresh(const ProjectFacts& base, const ProjectFacts& work, dbt::NodeId model) {
  const std::optional<Change> change = changeOf(base, work, model);
  if (!change)
    return {};
  const dbt::Node& node = work.project().node(model);
  const SourceFile& file = work.project().sources().load(node.path);
  Reporter reporter(*findRule("needs-full-refresh"), node.displayName(), {{file.id, file.start, file.start}});
  if (change->begin)
    reportBegin(*change, reporter);
  for (const SettingChange& setting : change->settings)
    reportSetting(*change, setting, reporter);
  reportColumnList(*change, reporter);
  if (!change->recomputed.empty())
    reportLogic(*change, reporter);

  std::vector<Finding> findings;
  for (const Report& report : reporter.take())
    findings.push_back(report.finding());
  return findings;
}

}  // namespace inclint::rules
