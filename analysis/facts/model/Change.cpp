#include "analysis/facts/model/Change.h"

#include <algorithm>
#include <map>
#include <set>
#include <utility>

#include "analysis/facts/model/Outcomes.h"
#include "analysis/ir/Logic.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

/// The items of a setting without their case, quotes and spacing. Empty if any is unknown.
std::optional<std::vector<std::string>> plainItems(const plan::TextList& list) {
  std::vector<std::string> items;
  for (const Text& item : list.items) {
    if (findHole(item.str()))
      return std::nullopt;
    items.push_back(lower(item.str()));
    std::erase_if(items.back(),
                  [](char byte) { return std::string_view(" \t\r\n\"`").find(byte) != std::string_view::npos; });
  }
  return list.unknown ? std::nullopt : std::optional(items);
}

std::optional<std::string> keyInWords(const plan::WritePlan& plan) {
  const auto items = plainItems(plan.configuredKey);
  if (!items)
    return std::nullopt;
  const std::vector<std::string> columns = items->empty() ? *items : split(join(*items, ","), ',');
  const std::set<std::string> sorted(columns.begin(), columns.end());
  return quotedList({sorted.begin(), sorted.end()});
}

std::optional<std::string> strategyInWords(const plan::WritePlan& plan) {
  return plan.strategyIsUnknown ? std::nullopt : std::optional(format("`{}`", plan.strategyName));
}

std::optional<std::string> partitioningInWords(const plan::WritePlan& plan) {
  if (!plan.partitioning)
    return "";
  const plan::Partitioning& partitioning = *plan.partitioning;
  const auto columns = plainItems(partitioning.columns);
  if (!columns)
    return std::nullopt;
  std::string words = quotedList(*columns);
  if (!partitioning.dataType.empty())
    words += format(" ({})", partitioning.dataType);
  if (partitioning.granularity)
    words += format(" by {}", nameOf(*partitioning.granularity));
  if (const auto& range = partitioning.range)
    words += format(" in steps of {} between {} and {}", range->interval, range->start, range->end);
  return partitioning.byIngestionTime ? words + " of ingestion" : words;
}

/// Outside microbatch, `event_time` only tells children how to filter the model.
std::optional<std::string> eventTimeInWords(const plan::WritePlan& plan) {
  const auto items =
      plan.microbatch && plan.microbatch->eventTime ? plainItems({{*plan.microbatch->eventTime}}) : std::nullopt;
  return items ? std::optional(quotedList(*items)) : std::nullopt;
}

void compareSettings(const plan::WritePlan& before, const plan::WritePlan& after, const dbt::Config& config,
                     Change& change) {
  const auto compare = [&](const std::string& setting, auto inWords, Location location) {
    const std::optional<std::string> old = inWords(before);
    const std::optional<std::string> now = inWords(after);
    if (old && now && *old != *now)
      change.settings.push_back({setting, *old, *now, location});
  };
  compare("incremental_strategy", strategyInWords, after.strategyLocation);
  compare("unique_key", keyInWords, after.configuredKey.location);
  const auto& partitioning = after.partitioning ? after.partitioning : before.partitioning;
  if (partitioning) {
    compare(partitioning->columns.setting, partitioningInWords,
            after.partitioning ? after.partitioning->columns.location : Location{});
  }
  if (!before.microbatch || !after.microbatch)
    return;
  compare("event_time", eventTimeInWords, after.microbatch->eventTimeLocation);
  const auto& old = before.microbatch->begin;
  const auto& now = after.microbatch->begin;
  const dbt::Setting* setting = config.find("begin");
  if (old && now && *old != *now && setting != nullptr)
    change.begin = {*old, *now, setting->keyLocation};
}

/// The columns of one rendering, by their lower-case names.
struct RenderedColumns {
  OutputColumns all;
  std::map<std::string, ir::Logic> logic;  ///< Of those that the query itself names.
  std::map<std::string, ChangedColumn> places;
  std::set<std::string> tables;
};

RenderedColumns renderedColumns(const ModelFacts& model, const Run& run) {
  const Statement& statement = *run.statement();
  const ir::Query& query = statement.query();
  RenderedColumns result{model.columns(run)};
  for (std::size_t i = 0; i < query.relCount(); ++i) {
    if (const auto rel = static_cast<ir::RelId>(i); std::holds_alternative<ir::Scan>(query[rel].node))
      result.tables.insert(statement.table(rel).name);
  }
  ir::LogicReader reader(query, [&](ir::RelId scan) { return statement.table(scan).name; });
  for (const ir::Output& output : query.outputs(query.root())) {
    const auto* id = std::get_if<ir::ColumnId>(&output);
    if (id == nullptr || query[*id].name.empty())
      continue;
    const ir::Column& column = query[*id];
    result.logic.emplace(column.name, reader.of(*id));
    result.places.emplace(column.name, ChangedColumn{column.spelling, statement.locate(column.range)});
  }
  return result;
}

/// One for each outcome. Empty if any of them has no query.
std::vector<RenderedColumns> renderedColumns(const Outcomes& outcomes, const Run* (ModelFacts::*mode)() const) {
  std::vector<RenderedColumns> result;
  for (const ModelFacts& model : outcomes.all()) {
    const Run* run = (model.*mode)();
    if (run == nullptr || run->statement() == nullptr)
      return {};
    result.push_back(renderedColumns(model, *run));
  }
  return result;
}

bool computesDifferently(const RenderedColumns& before, const RenderedColumns& after, const std::string& name) {
  const auto old = before.logic.find(name);
  const auto now = after.logic.find(name);
  if (old == before.logic.end() || now == after.logic.end() || old->second.unknowns != now->second.unknowns)
    return false;
  // When the tables themselves differ, one may merely have been renamed.
  const bool tablesCompare = old->second.tablesAreKnown && now->second.tablesAreKnown && before.tables == after.tables;
  return old->second.steps != now->second.steps || (tablesCompare && old->second.tables != now->second.tables);
}

/// The columns that every one of `having` has and every one of `lacking` lacks.
std::vector<ChangedColumn> onlyIn(const std::vector<RenderedColumns>& having,
                                  const std::vector<RenderedColumns>& lacking) {
  std::map<std::string, std::size_t> votes;
  for (const RenderedColumns& outcome : having) {
    std::set<std::string> names;
    for (const OutputColumn& column : outcome.all.columns)
      names.insert(lower(column.name));
    for (const std::string& name : outcome.all.complete ? names : std::set<std::string>())
      ++votes[name];
  }
  for (const RenderedColumns& outcome : lacking) {
    if (!outcome.all.complete)
      return {};
    for (const OutputColumn& column : outcome.all.columns)
      votes.erase(lower(column.name));
  }
  std::vector<ChangedColumn> result;
  for (const OutputColumn& column : having.front().all.columns) {
    if (!column.name.empty() && std::exchange(votes[lower(column.name)], 0) == having.size())
      result.push_back({column.name, column.location});
  }
  return result;
}

std::vector<ChangedColumn> recomputed(const std::vector<RenderedColumns>& before,
                                      const std::vector<RenderedColumns>& after) {
  std::vector<ChangedColumn> result;
  for (const auto& entry : after.front().places) {
    const bool always = std::all_of(after.begin(), after.end(), [&](const RenderedColumns& now) {
      return std::all_of(before.begin(), before.end(),
                         [&](const RenderedColumns& old) { return computesDifferently(old, now, entry.first); });
    });
    if (always)
      result.push_back(entry.second);
  }
  return result;
}

void compareColumns(const Outcomes& before, const Outcomes& after, Change& change) {
  for (const auto mode : {&ModelFacts::first, &ModelFacts::incremental}) {
    const std::vector<RenderedColumns> old = renderedColumns(before, mode);
    const std::vector<RenderedColumns> now = renderedColumns(after, mode);
    if (old.empty() || now.empty())
      continue;
    if (change.added.empty())
      change.added = onlyIn(now, old);
    if (change.removed.empty())
      change.removed = onlyIn(old, now);
    if (change.recomputed.empty())
      change.recomputed = recomputed(old, now);
  }
  for (ChangedColumn& column : change.removed)
    column.location = {};
}

bool isLiveIncremental(const dbt::Config& config) {
  return config.enabled() && config.isIncremental();
}

}  // namespace

std::optional<Change> changeOf(const ProjectFacts& base, const ProjectFacts& work, dbt::NodeId model) {
  const dbt::Config& config = work.project().config(model);
  const auto old = base.project().findNode(work.project().node(model).uniqueId());
  if (!old || !isLiveIncremental(config) || !isLiveIncremental(base.project().config(*old)))
    return std::nullopt;

  const Outcomes before(base, *old);
  const Outcomes after(work, model);
  // A template that fails may have stopped short of its `config()` calls.
  if (base.project().parsed(*old).failure || work.project().parsed(model).failure)
    return std::nullopt;
  Change change{after.plan().onSchemaChange, after.plan().fullRefresh == false, after.plan().microbatch.has_value()};
  compareSettings(before.plan(), after.plan(), config, change);
  compareColumns(before, after, change);
  return change;
}

}  // namespace inclint
