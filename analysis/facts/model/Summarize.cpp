#include "analysis/facts/model/Summarize.h"

#include <algorithm>

#include "analysis/facts/rows/Flow.h"
#include "analysis/facts/rows/Grain.h"
#include "analysis/facts/rows/RowFilters.h"
#include "analysis/facts/rows/Upstream.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Hash.h"

namespace inclint {
namespace {

void summarizeOutputs(const Flow& flow, Summary& summary) {
  summary.outputs = listOutputs(flow.statement());
  auto value = flow.outputs().begin();
  for (std::size_t i = 0; i < summary.outputs.size(); ++i) {
    if (auto* column = std::get_if<ColumnSummary>(&summary.outputs[i])) {
      column->ancestry = flow.lineage().ancestries().of(value->column);
      column->derivation = derivationOf(flow, value->term);
      summary.byName.emplace_back(Hash().add(value->name).value(), i);
      ++value;
    }
  }
  std::ranges::sort(summary.byName);
}

void summarizeRows(const Flow& flow, Summary& summary) {
  for (const GrainPart& part : grainOf(flow, nullptr)) {
    const auto output = std::ranges::find(flow.outputs(), part.term, &OutputValue::term);
    if (output != flow.outputs().end() && !part.element && !part.merelySelected && flow[part.term].usesRow)
      summary.grain.push_back({output->name, part.location});
  }
  for (const RowNode* driver : drivers(flow.tree().root())) {
    if (driver->as<ir::Scan>() != nullptr)
      summary.drivers.push_back(flow.table(*driver));
  }
  for (const RowNode& node : flow.tree().nodes()) {
    if (node.as<ir::Scan>() != nullptr && flow.table(node).node && !flow.table(node).own)
      summary.inputs.push_back(*flow.table(node).node);
  }
  summary.filters = rowFilters(flow);
  summary.limited = std::ranges::any_of(flow.slice(), &Path::restricted);
}

}  // namespace

Summary summarize(const dbt::Project& project, dbt::NodeId node, const Runs& runs) {
  Summary summary;
  const auto unknown = [&](const std::string& why) {
    summary.whyUnknown = format("`{}` {}", project.node(node).displayName(), why);
    return std::move(summary);
  };
  if (project.node(node).language != dbt::Language::Sql)
    return unknown("is not defined in SQL");

  if (std::ranges::any_of(runs.all, [](const Run& run) { return run.error().has_value(); }))
    return unknown("has SQL that is not understood");
  if (runs.all.empty() || runs.truncated)
    return unknown("cannot be rendered");
  const Run& run = runs.all.front();
  for (std::size_t i = 1; i < runs.all.size(); ++i) {
    if (outputNames(*runs.all[i].statement()) != outputNames(*run.statement()))
      return unknown("has columns that depend on an unknown condition");
  }

  const bool incremental = project.config(node).isIncremental();
  const plan::WritePlan plan = incremental ? plan::planWrite(project, node) : plan::WritePlan{};
  const Flow flow({project, node, plan, *run.statement(), run.rendering()});
  summarizeOutputs(flow, summary);
  if (runs.all.size() > 1)
    summary.limited = !incremental;
  else if (incremental)
    summary.rewritten = rewrittenBy(flow, plan);
  else
    summarizeRows(flow, summary);
  if (project.node(node).kind == dbt::NodeKind::Snapshot) {
    // dbt adds columns to a snapshot, and keeps several versions of each row.
    summary.outputs.emplace_back(StarSummary{});
    summary.grain.clear();
  }
  return summary;
}

}  // namespace inclint
