#include "analysis/facts/RowFilters.h"

#include <algorithm>
#include <unordered_set>

namespace inclint {
namespace {

std::optional<ChangingFilter> firstChanging(const Flow& flow, const std::vector<RowFilter>& filters) {
  for (const RowFilter& filter : filters) {
    for (const Ancestry& column : filter.columns) {
      const Traits traits = flow.lineage().traits(column);
      if (traits.changes.value_or(false) && !traits.isTime())
        return ChangingFilter{filter, {column.name, filter.location}, false};
      if (flow.isChangingAttribute(traits) && traits.changes.value_or(true))
        return ChangingFilter{filter, *traits.changing};
    }
  }
  return std::nullopt;
}

}  // namespace

std::vector<RowFilter> rowFilters(const Flow& flow) {
  const ir::Query& query = flow.query();
  std::unordered_set<const RowNode*> driving;
  for (const RowNode* node : drivers(flow.tree().root())) {
    while (node != nullptr && driving.insert(node).second)
      node = node->parent;
  }
  std::vector<RowFilter> filters;
  for (const auto& [node, conjunct] : flow.slices().fixed()) {
    const auto* filter = node->as<ir::Filter>();
    if (filter == nullptr || filter->clause != ir::Filter::Clause::Where || !driving.contains(node))
      continue;
    // A value that is there once stays there.
    const ir::Call* negation = asCall(query, conjunct, ir::Function::Not);
    if (negation != nullptr && asCall(query, negation->arguments.front(), ir::Function::IsNull) != nullptr)
      continue;
    RowFilter result;
    for (const ir::ScalarId part : subexpressions(query, {conjunct})) {
      if (!std::holds_alternative<ir::ColumnRef>(query[part].node))
        continue;
      const Ancestry& ancestry = flow.lineage().ancestries().of(part);
      const auto sameName = [&](const Ancestry& each) { return each.name == ancestry.name; };
      if (!ancestry.inputs.empty() && std::ranges::none_of(result.columns, sameName))
        result.columns.push_back(ancestry);
    }
    if (!result.columns.empty()) {
      result.text = flow.statement().quote(query[conjunct].range);
      result.location = flow.statement().locate(query[conjunct].range);
      filters.push_back(std::move(result));
    }
  }
  return filters;
}

std::optional<ChangingFilter> findChangingFilter(const Flow& flow, const ProjectFacts& parents) {
  if (auto own = firstChanging(flow, rowFilters(flow)))
    return own;
  std::vector<Table> tables;
  for (const RowNode* driver : drivers(flow.tree().root())) {
    if (driver->as<ir::Scan>() != nullptr)
      tables.push_back(flow.table(*driver));
  }
  std::unordered_set<dbt::NodeId> seen;
  for (std::size_t i = 0; i < tables.size(); ++i) {
    const std::optional<dbt::NodeId> node = tables[i].node;
    // An incremental parent keeps such rows itself, and has its own finding.
    if (!node || !seen.insert(*node).second || parents.project().config(*node).isIncremental())
      continue;
    const Summary& summary = parents.summary(*node);
    if (auto inherited = firstChanging(flow, summary.filters))
      return inherited;
    tables.insert(tables.end(), summary.drivers.begin(), summary.drivers.end());
  }
  return std::nullopt;
}

}  // namespace inclint
