#include "analysis/facts/rows/Joins.h"

#include <algorithm>
#include <set>

namespace inclint {
namespace {

bool joinedToAny(const RowNode& scan, const std::vector<const RowNode*>& others) {
  for (const RowNode* node = scan.reader(); node != nullptr; node = node->reader()) {
    if (std::ranges::any_of(others, [&](const RowNode* other) { return node->contains(*other); }))
      return node->as<ir::Join>() != nullptr;
  }
  return false;
}

bool mayChange(const Flow& flow, TermId stored) {
  const Table& table = flow.table(*flow[stored].node);
  const bool isSeed = table.node && flow.statement().project().node(*table.node).kind == dbt::NodeKind::Seed;
  return !table.own && !isSeed && flow.traits(stored).changes.value_or(true);
}

}  // namespace

std::vector<UnwatchedTable> findUnwatchedTables(const Flow& flow) {
  const std::vector<const Condition*>& conditions = flow.conditions();
  const auto filter = std::ranges::find_if(conditions, [](const Condition* each) { return each->lower.has_value(); });
  if (filter == conditions.end() ||
      std::ranges::any_of(conditions, [](const Condition* each) { return each->kind == Condition::Kind::Opaque; }))
    return {};

  std::set<std::string> watched;
  std::vector<const RowNode*> filtered;
  for (const Condition& condition : flow.slices().conditions()) {
    if (condition.kind != Condition::Kind::Window)
      continue;
    for (const TermId stored : flow.terms().storedIn(condition.subject)) {
      watched.insert(flow.table(*flow[stored].node).name);
      filtered.push_back(flow[stored].node);
    }
  }
  std::vector<UnwatchedTable> found;
  for (const OutputValue& output : flow.outputs()) {
    const std::vector<TermId> parts = flow.terms().closure({output.term});
    if (std::ranges::any_of(parts, [&](TermId part) { return flow[part].kind == Term::Kind::Ambiguous; }))
      continue;
    for (const TermId part : parts) {
      const Term& term = flow[part];
      if (term.kind == Term::Kind::Stored && !watched.contains(flow.table(*term.node).name) &&
          flow.terms().equalTo(part).empty() && joinedToAny(*term.node, filtered) && mayChange(flow, part)) {
        const std::string name = flow.table(*term.node).name;
        if (std::ranges::find(found, name, &UnwatchedTable::table) == found.end())
          found.push_back({name, flow.statement().locate(term.node->as<ir::Scan>()->name), output.name, *filter});
      }
    }
  }
  return found;
}

}  // namespace inclint
