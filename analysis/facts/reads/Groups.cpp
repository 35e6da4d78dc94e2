#include "analysis/facts/reads/Groups.h"

#include <algorithm>
#include <map>

#include "analysis/facts/rows/Instances.h"
#include "analysis/facts/rows/Link.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

/// Whether a filter above the group keeps less than the one below it, as when extra history is read for a `lag`.
bool trimmedLater(const Flow& flow, const RowNode& group, const Condition& cutting) {
  return std::ranges::any_of(flow.slices().conditions(), [&](const Condition& later) {
    if (!later.restricts() || later.node == &group || !later.node->contains(group))
      return false;
    return later.kind != Condition::Kind::Window || later.lower->bound != cutting.lower->bound;
  });
}

/// A maximum of the filtered time, or the value at that maximum, is right for every group that has a new row.
bool isLatestValue(const Flow& flow, const Term& call, const Condition& cutting) {
  if (cutting.batch)
    return false;
  if (call.function == ir::Function::Pick)
    return call.name.find("min") == std::string::npos;
  if (call.function != ir::Function::Max || call.arguments.empty())
    return false;
  // Times and sequence numbers grow together, and a maximum of text is a way to pick any value.
  const Traits& traits = flow.traits(call.arguments.front());
  return link(flow, cutting.subject, call.arguments.front()).related() || traits.type != ir::Type::Number;
}

/// `first_value(x) over (order by ts desc)`, which the newest rows decide alone.
bool takesNewest(const Term& call, const ir::Over& over) {
  return call.name == "first_value" && !over.order.empty() && over.order.front().descending;
}

bool isUpdated(const plan::WritePlan& plan, const std::string& column) {
  const auto listedIn = [&](const plan::TextList& list) {
    return std::ranges::any_of(list.items, [&](const Text& item) { return columnNamed(item.str()) == column; });
  };
  return (plan.updateColumns.none() || listedIn(plan.updateColumns)) && !listedIn(plan.excludeColumns);
}

bool picksOne(const Term& call) {
  return call.function == ir::Function::Min || call.function == ir::Function::Max ||
         call.function == ir::Function::Pick;
}

bool hasGroups(const Flow& flow) {
  const ir::Query& query = flow.query();
  for (std::size_t i = 0; i < query.scalarCount(); ++i) {
    if (std::holds_alternative<ir::Over>(query[static_cast<ir::ScalarId>(i)].node))
      return true;
  }
  return std::ranges::any_of(flow.tree().nodes(), [&](const RowNode& node) {
    return node.as<ir::Aggregate>() != nullptr && flow.slices().varies(node);
  });
}

class GroupFinder {
 public:
  explicit GroupFinder(const Flow& flow) : flow_(flow) {}

  std::vector<PartialGroup> find(const plan::WritePlan& plan) {
    std::vector<TermId> outputs;
    for (const OutputValue& output : flow_.outputs()) {
      if (!output.name.empty() && !isUpdated(plan, output.name) && flow_[output.term].function == ir::Function::Min)
        continue;
      outputs.push_back(output.term);
    }
    const bool combinesStored = std::ranges::any_of(outputs, [&](TermId each) { return flow_[each].usesOwnTable; });
    if (combinesStored ||
        std::ranges::any_of(flow_.slice(), [](const Path& path) { return path.has(Condition::Kind::NotInTarget); }))
      return {};

    std::map<std::uint32_t, std::vector<TermId>> folded;
    for (const TermId id : flow_.terms().closure(outputs)) {
      const Term& term = flow_[id];
      // A rank that a filter sets equal to something is the same in every row that is kept.
      if (term.kind == Term::Kind::Windowed && term.scalar && flow_.terms().equalTo(id).empty() &&
          flow_.slices().varies(*term.node))
        addWindow(term, false);
      const RowNode* aggregate = term.kind == Term::Kind::Folded ? aggregateBelow(*term.node) : nullptr;
      if (aggregate != nullptr && flow_.slices().varies(*aggregate))
        folded[aggregate->id].push_back(id);
    }
    for (const auto& [node, conjunct] : flow_.slices().fixed()) {
      const ir::Call* test = asCall(flow_.query(), conjunct, ir::Function::Equal);
      const Term* rank =
          test != nullptr && !node->inSubquery ? &flow_[flow_.terms().of(*node, test->arguments.front())] : nullptr;
      if (rank != nullptr && rank->function == ir::Function::RowNumber && rank->scalar && flow_.slices().varies(*node))
        addWindow(*rank, true);
    }
    for (const auto& [node, calls] : folded)
      addAggregate(flow_.tree().nodes()[node], calls);
    return std::move(groups_);
  }

 private:
  void addAggregate(const RowNode& node, const std::vector<TermId>& calls) {
    const Grouping grouping{node.inputs.front(), flow_.terms().of(node, node.as<ir::Aggregate>()->keys), calls};
    // One row of bounds or totals that is joined to the rest describes the increment on purpose.
    const std::optional<GroupCut> cut = grouping.keys.empty() ? std::nullopt : findCut(flow_, grouping);
    if (!cut || trimmedLater(flow_, node, *cut->condition))
      return;
    std::vector<TermId> harmed = calls;
    std::erase_if(harmed, [&](TermId id) { return isLatestValue(flow_, flow_[id], *cut->condition); });
    // The first is the one that is shown, and a total is a clearer example than a pick.
    std::stable_partition(harmed.begin(), harmed.end(), [&](TermId id) { return !picksOne(flow_[id]); });
    for (const TermId id : harmed) {
      PartialGroup& group = add(*cut, grouping, flow_[id]);
      group.picks = picksOne(flow_[id]);
      group.further = id != harmed.front();
    }
  }

  /// A rank in a filter keeps one row of each group. The latest is always among the new rows, but the first is not.
  void addWindow(const Term& call, bool inFilter) {
    const auto* over = std::get_if<ir::Over>(&flow_.query()[*call.scalar].node);
    if (over == nullptr || call.node->inputs.empty())
      return;
    Grouping grouping{call.node->inputs.front(), flow_.terms().of(*call.node, over->partition), call.arguments};
    for (const ir::Order& order : over->order)
      grouping.values.push_back(flow_.terms().of(*call.node, order.value));
    const std::optional<GroupCut> cut = findCut(flow_, grouping);
    if (!cut || trimmedLater(flow_, *call.node, *cut->condition))
      return;
    const bool newest = call.function == ir::Function::Max && isLatestValue(flow_, call, *cut->condition);
    const bool keepsOldest = !over->order.empty() && !over->order.front().descending &&
                             link(flow_, cut->condition->subject, grouping.values[call.arguments.size()]).exact();
    if (cut->condition->batch || (inFilter ? keepsOldest : !newest && !takesNewest(call, *over)))
      add(*cut, grouping, call).picks = inFilter;
  }

  PartialGroup& add(const GroupCut& cut, const Grouping& grouping, const Term& call) {
    PartialGroup& group = groups_.emplace_back(PartialGroup{.cut = cut,
                                                            .window = call.kind == Term::Kind::Windowed,
                                                            .call = flow_.statement().quote(call.range),
                                                            .location = flow_.statement().locate(call.range)});
    group.instance = call.name + "(" + columnsBehind(flow_, group.window ? grouping.values : call.arguments) +
                     ") per " + columnsBehind(flow_, grouping.keys);
    for (const TermId key : grouping.keys) {
      if (flow_[key].usesRow)
        group.keys.push_back(flow_.nameOf(key));
    }
    return group;
  }

  const Flow& flow_;
  std::vector<PartialGroup> groups_;
};

std::vector<PartialGroup> findPartialGroups(const ModelFacts& model) {
  return hasGroups(model.flow()) ? GroupFinder(model.flow()).find(model.plan()) : std::vector<PartialGroup>();
}

}  // namespace

const std::vector<PartialGroup>& partialGroups(const ModelFacts& model) {
  return model.once<findPartialGroups>();
}

std::string describeGroup(const PartialGroup& group) {
  constexpr std::size_t kMostNames = 4;
  if (group.keys.size() <= kMostNames)
    return group.keys.empty() ? "over all rows" : "per " + quotedList(group.keys);
  return "per `" + group.keys[0] + "`, `" + group.keys[1] + "` and " + std::to_string(group.keys.size() - 2) + " more";
}

}  // namespace inclint
