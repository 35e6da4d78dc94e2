#include "analysis/facts/rows/Grain.h"

#include <algorithm>
#include <optional>

#include "analysis/facts/lineage/Summary.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

using Grain = std::vector<GrainPart>;

Grain partsOf(const Flow& flow, const RowNode& node, const std::vector<ir::ScalarId>& keys) {
  Grain grain;
  for (const ir::ScalarId key : keys) {
    const TermId term = flow.terms().of(node, key);
    const auto output = std::ranges::find(flow.outputs(), term, &OutputValue::term);
    const bool named = output != flow.outputs().end() && !output->name.empty();
    grain.push_back({term, named ? output->name : flow.nameOf(term), flow.statement().locate(flow.query()[key].range)});
  }
  return grain;
}

Grain selected(const Flow& flow, const RowNode& distinct) {
  Grain grain;
  for (const ir::Output& output : flow.query().outputs(distinct.relId)) {
    if (const auto* id = std::get_if<ir::ColumnId>(&output)) {
      const ir::Column& column = flow.query()[*id];
      grain.push_back({flow.terms().of(distinct, *id), column.name, flow.statement().locate(column.range), true});
    }
  }
  return grain;
}

/// A filter on a window function picks among the rows of a group, so the grain below it no longer holds. That of
/// `row_number() .. = 1` takes its place.
std::optional<Grain> afterFilter(const Flow& flow, const RowNode& filter) {
  for (const ir::ScalarId conjunct : filter.conjuncts()) {
    for (const TermId id : flow.terms().closure({flow.terms().of(filter, conjunct)})) {
      const Term& term = flow[id];
      if (term.kind == Term::Kind::Subquery && asCall(flow.query(), conjunct, ir::Function::Equal) != nullptr)
        return Grain{};
      if (term.kind != Term::Kind::Windowed)
        continue;
      const ir::Call* test = asCall(flow.query(), conjunct, ir::Function::Equal);
      const auto* over = term.scalar ? std::get_if<ir::Over>(&flow.query()[*term.scalar].node) : nullptr;
      const bool keepsOne = test != nullptr && over != nullptr && term.name == "row_number" &&
                            std::ranges::count(flow.terms().of(filter, test->arguments), id) > 0;
      return keepsOne ? partsOf(flow, *term.node, over->partition) : Grain{};
    }
  }
  return std::nullopt;
}

/// A condition on the elements of an unnest may well choose just one, or match each with a row of its own.
bool isTested(const Flow& flow, const RowNode& unnest) {
  std::vector<TermId> tests;
  for (const RowNode* node = unnest.reader(); node != nullptr; node = node->reader()) {
    for (const ir::ScalarId conjunct : node->conjuncts())
      tests.push_back(flow.terms().of(*node, conjunct));
  }
  return std::ranges::any_of(flow.terms().closure(tests), [&](TermId each) { return flow[each].node == &unnest; });
}

Grain ofParent(const Flow& flow, const RowNode& scan, const ProjectFacts& parents) {
  const Table& table = flow.table(scan);
  // An incremental parent holds what its own key allows, whatever its query returns.
  if (!table.node || table.own || parents.project().config(*table.node).isIncremental())
    return {};
  Grain grain;
  for (const NameClue& column : parents.summary(*table.node).grain)
    grain.push_back({flow.terms().stored(scan, lower(column.name)), column.name, column.location});
  return grain;
}

}  // namespace

std::vector<GrainPart> grainOf(const Flow& flow, const ProjectFacts* parents) {
  Grain elements;
  const auto complete = [&](Grain grain) {
    grain.insert(grain.end(), elements.begin(), elements.end());
    return grain;
  };
  for (const RowNode* node = &flow.tree().root();; node = node->inputs.front()) {
    if (const auto* aggregate = node->as<ir::Aggregate>())
      return complete(partsOf(flow, *node, aggregate->keys));
    if (const auto* distinct = node->as<ir::Distinct>())
      return complete(distinct->keys.empty() ? selected(flow, *node) : partsOf(flow, *node, distinct->keys));
    if (const std::optional<Grain> grain = node->as<ir::Filter>() != nullptr ? afterFilter(flow, *node) : std::nullopt)
      return complete(*grain);
    if (node->as<ir::Scan>() != nullptr && parents != nullptr)
      return complete(ofParent(flow, *node, *parents));

    const auto* join = node->as<ir::Join>();
    const bool followsLeft =
        join != nullptr && join->kind != ir::Join::Kind::Right && join->kind != ir::Join::Kind::Full;
    if (node->inputs.empty() || node->as<ir::OpaqueRel>() != nullptr || node->as<ir::Limit>() != nullptr ||
        (node->inputs.size() > 1 && !followsLeft))
      return elements;
    const RowNode& right = *node->inputs.back();
    if (join != nullptr && right.as<ir::Unnest>() != nullptr) {
      const std::vector<ir::ColumnId> columns = flow.query().columnsOf(right.relId);
      if (!columns.empty() && !isTested(flow, right)) {
        elements.push_back({flow.terms().of(right, columns.front()), flow.statement().quote(right.rel->range),
                            flow.statement().locate(right.rel->range), false, true});
      }
    }
  }
}

}  // namespace inclint
