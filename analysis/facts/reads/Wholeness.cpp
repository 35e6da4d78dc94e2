#include "analysis/facts/reads/Wholeness.h"

#include <algorithm>
#include <set>
#include <unordered_map>

#include "analysis/facts/reads/Watermarks.h"
#include "analysis/facts/rows/Link.h"
#include "analysis/time/Describe.h"
#include "frontend/basic/Format.h"

namespace inclint {
namespace {

struct Whole {};
struct Unclear {};
using Verdict = std::variant<Whole, Unclear, GroupCut>;

class Determination {
 public:
  Determination(const Flow& flow, const std::vector<TermId>& keys) : flow_(flow) {
    for (std::vector<TermId> pending = keys; !pending.empty();) {
      const TermId key = pending.back();
      pending.pop_back();
      if (!known_.emplace(key, true).second)
        continue;
      const std::vector<TermId>& equal = flow.terms().equalTo(key);
      pending.insert(pending.end(), equal.begin(), equal.end());
      if (flow[key].kind == Term::Kind::Ambiguous || flow[key].kind == Term::Kind::Cast)
        pending.insert(pending.end(), flow[key].arguments.begin(), flow[key].arguments.end());
    }
  }

  bool holds(TermId id) {
    if (const auto known = known_.find(id); known != known_.end())
      return known->second;
    const Term& term = flow_[id];
    const auto determined = [&](TermId each) { return holds(each); };
    const auto constant = [&](TermId each) { return !flow_[each].usesRow; };
    bool result = !term.usesRow || std::ranges::any_of(flow_.terms().equalTo(id), constant);
    if (term.kind == Term::Kind::Ambiguous)
      result = result || std::ranges::any_of(term.arguments, determined);
    else if (!term.isLeaf() && term.kind <= Term::Kind::Call && term.function != ir::Function::Random)
      result = result || std::ranges::all_of(term.arguments, determined);
    return known_[id] = result;
  }

 private:
  const Flow& flow_;
  std::unordered_map<TermId, bool> known_;
};

bool looksBack(const Flow& flow, const Condition& condition) {
  const std::optional<time::Reach> reach = reachOf(flow, condition);
  return reach && reach->greatest > time::Duration::zero();
}

/// Judges a window against a key that is the same time.
Verdict judgePeriod(const Flow& flow, const Condition& condition, const Link& relation) {
  const auto isFloor = [](const time::Step& step) { return step.kind == time::Step::Kind::Floor; };
  if (std::ranges::none_of(relation.right, isFloor))
    return Whole{};
  const time::Step* period = onlyTruncation(relation.right);
  if (period == nullptr || !condition.lower->exact)
    return Unclear{};
  time::Window window = condition.window(relation.base, relation.left);
  if (condition.values.empty() && !condition.batch)
    window.upper.reset();
  const time::Alignment alignment = time::alignedTo(window, period->unit, period->weekStart);
  if (std::holds_alternative<time::Aligned>(alignment))
    return Whole{};
  // A scheduler may pass only the starts of periods.
  if (std::holds_alternative<time::Undecided>(alignment) || condition.lower->countsFrom(time::Anchor::Kind::Parameter))
    return Unclear{};
  // A watermark lies at the end of a day when only whole days are stored, and its weeks start where the query's do.
  const bool weekly =
      period->unit == TimeUnit::Week && condition.lower->bound.anchors().front().grain == TimeUnit::Week;
  if (condition.watermark() != nullptr &&
      (weekly || (period->unit <= TimeUnit::Day && stopsBeforeNow(flow) && !looksBack(flow, condition))))
    return Unclear{};
  return GroupCut{&condition, period->unit, std::get<time::Cut>(alignment), relation.assumption};
}

/// Whether the groups are made of rows of the filtered table, and nothing suggests that a group has only one time.
bool spansTime(const Flow& flow, const Condition& condition, const Path& path, const Grouping& grouping) {
  std::vector<const RowNode*> feeding;
  for (const TermId value : grouping.values) {
    for (const TermId stored : flow.terms().storedIn(value))
      feeding.push_back(flow[stored].node);
  }
  if (feeding.empty())
    feeding = drivers(*grouping.node);
  const std::vector<TermId> filtered = carriers(flow, condition.subject, path);
  if (std::ranges::none_of(filtered, [&](TermId each) { return std::ranges::count(feeding, flow[each].node) > 0; }))
    return false;
  for (const TermId part : flow.terms().closure(grouping.keys)) {
    const Term& term = flow[part];
    if (term.kind == Term::Kind::Unknown || term.kind == Term::Kind::Param || term.kind >= Term::Kind::Windowed ||
        (term.isLeaf() && names::identifiesEvent(term.name)))
      return false;
  }
  const auto fixesTime = [&](TermId key) {
    const std::string name = flow.nameOf(key);
    const Traits& traits = flow.traits(key);
    return names::identifiesEvent(name) || names::identifiesTime(name, flow.nameOf(condition.subject)) ||
           (traits.type == ir::Type::Timestamp && !traits.grain && flow[key].usesRow);
  };
  if (std::ranges::any_of(grouping.keys, fixesTime))
    return false;
  std::vector<const RowNode*> scans = drivers(*grouping.node);
  for (const TermId each : filtered)
    scans.push_back(flow[each].node);
  std::erase_if(scans, [](const RowNode* scan) { return scan->as<ir::Scan>() == nullptr; });
  return !identifiesRows(flow, grouping.keys, scans);
}

/// Whether a window on something that the groups do not mention may keep them whole all the same.
bool mayBeIntended(const Flow& flow, const Condition& condition, const Grouping& grouping) {
  // The first build has a rolling window too, and a scheduler's range may be made to fit the groups.
  if (condition.rolling || (condition.lower->countsFrom(time::Anchor::Kind::Parameter) && !grouping.values.empty()))
    return true;
  if (condition.watermark() == nullptr && !condition.lower->exact && !flow.subjectTraits(condition).isTime())
    return true;
  // Grouping after an unnest usually folds the elements of one row back together.
  const auto first = flow.tree().nodes().begin();
  return std::any_of(first + grouping.node->id, first + grouping.node->end,
                     [](const RowNode& node) { return node.as<ir::Unnest>() != nullptr; });
}

Verdict judgeWindow(const Flow& flow, const Condition& condition, const Path& path, const Grouping& grouping) {
  if (determinedBy(flow, condition.subject, grouping.keys))
    return Whole{};
  std::optional<GroupCut> cut;
  bool unclear = false;
  for (const TermId key : grouping.keys) {
    const Link relation = link(flow, condition.subject, key, path);
    if (!relation.related())
      continue;
    const Verdict verdict = relation.exact() ? judgePeriod(flow, condition, relation) : Unclear{};
    if (std::holds_alternative<Whole>(verdict))
      return verdict;
    unclear = unclear || std::holds_alternative<Unclear>(verdict);
    if (const auto* each = std::get_if<GroupCut>(&verdict); each != nullptr && (!cut || each->period < cut->period))
      cut = *each;
  }
  const bool intended = !cut && mayBeIntended(flow, condition, grouping);
  if (unclear || intended || chosenGroups(flow, condition, path, *grouping.node) ||
      !spansTime(flow, condition, path, grouping))
    return Unclear{};
  return cut.value_or(GroupCut{.condition = &condition});
}

std::optional<GroupCut> cutOnPath(const Flow& flow, const Path& path, const Grouping& grouping) {
  std::vector<GroupCut> cuts;
  std::vector<const Condition*> whole;
  for (const Condition* condition : path.conditions) {
    if (condition->kind != Condition::Kind::Window || !condition->lower || !condition->lower->moves() ||
        flow[condition->subject].usesOwnTable)
      continue;
    const Verdict verdict = judgeWindow(flow, *condition, path, grouping);
    if (const auto* cut = std::get_if<GroupCut>(&verdict))
      cuts.push_back(*cut);
    else if (std::holds_alternative<Whole>(verdict))
      whole.push_back(condition);
  }
  // Beside a window that keeps groups whole, one on a joined table or on another fixed time only spares the warehouse a
  // scan.
  const auto sameTable = [&](const Condition& left, const Condition& right) {
    const std::vector<TermId> first = carriers(flow, left.subject, path);
    const std::vector<TermId> second = carriers(flow, right.subject, path);
    return first.size() == 1 && second.size() == 1 && flow[first.front()].node == flow[second.front()].node;
  };
  for (const GroupCut& cut : cuts) {
    const bool followsChanges = cut.condition->watermark() != nullptr || flow.subjectTraits(*cut.condition).moves();
    if (std::ranges::all_of(whole, [&](const Condition* other) {
          return (cut.period || followsChanges) && sameTable(*cut.condition, *other);
        }))
      return cut;
  }
  return std::nullopt;
}

}  // namespace

std::string GroupCut::example() const {
  if (!witness || !period)
    return {};
  const std::string start = time::describe(floorTo(witness->edgeTime, *period));
  const std::string edge = time::describe(witness->edgeTime);
  const std::string whole = *period == TimeUnit::Day ? start : format("the {} of {}", nameOf(*period), start);
  if (edge == start || witness->edgeTime - floorTo(witness->edgeTime, *period) < std::chrono::seconds(1))
    return format("a run leaves out the rows at the very start of {}", whole);
  return format("a run reads {} only {} {}", whole, witness->side == time::Side::Lower ? "from" : "up to", edge);
}

std::optional<GroupCut> findCut(const Flow& flow, const Grouping& grouping) {
  const Slice& slice = flow.slices().of(*grouping.node);
  // Stored rows that are read back may be just the ones that complete a group.
  if (std::ranges::any_of(slice, [](const Path& path) {
        return path.has(Condition::Kind::Opaque) && path.conditions.front()->node->as<ir::Scan>() != nullptr;
      }))
    return std::nullopt;

  for (const Path& path : slice) {
    std::optional<GroupCut> cut = cutOnPath(flow, path, grouping);
    // Another side of the `or` may bring back the rest of the group.
    const auto mayComplete = [&](const Path& other) {
      return other.arms == path.arms && &other != &path && !cutOnPath(flow, other, grouping);
    };
    if (cut && !(cut->condition->underOr && std::ranges::any_of(slice, mayComplete)))
      return cut;
  }
  return std::nullopt;
}

std::optional<std::vector<TermId>> chosenGroups(const Flow& flow, const Condition& condition, const Path& path,
                                                const RowNode& top) {
  for (const RowNode* node = condition.node; node != nullptr && node != top.parent; node = node->parent) {
    std::vector<TermId> keys;
    if (const auto* aggregate = node->as<ir::Aggregate>()) {
      keys = flow.terms().of(*node, aggregate->keys);
    } else if (node->as<ir::Distinct>() != nullptr) {
      for (const ir::Output& output : flow.query().outputs(node->relId)) {
        const auto* column = std::get_if<ir::ColumnId>(&output);
        keys.push_back(column != nullptr ? flow.terms().of(*node, *column) : condition.subject);
      }
    } else {
      continue;
    }
    if (std::ranges::none_of(keys, [&](TermId key) { return link(flow, condition.subject, key, path).exact(); }))
      return keys;
  }
  return std::nullopt;
}

bool determinedBy(const Flow& flow, TermId value, const std::vector<TermId>& keys) {
  return Determination(flow, keys).holds(value);
}

bool testedUnique(const Flow& flow, const std::vector<TermId>& keys, const RowNode& scan) {
  const std::optional<dbt::NodeId> node = flow.table(scan).node;
  Determination determination(flow, keys);
  const auto inKey = [&](const std::string& column) {
    return determination.holds(flow.terms().stored(scan, columnNamed(column).value_or(column)));
  };
  return node &&
         std::ranges::any_of(flow.statement().project().properties(*node).assertions, [&](const dbt::Assertion& each) {
           return each.kind == dbt::Assertion::Kind::Unique && std::ranges::all_of(each.columns, inKey);
         });
}

bool identifiesRows(const Flow& flow, const std::vector<TermId>& keys, const std::vector<const RowNode*>& scans) {
  std::set<std::string> columns;
  for (const TermId part : flow.terms().closure(keys)) {
    if (flow[part].isLeaf())
      columns.insert(flow[part].name);
  }
  return std::ranges::any_of(scans, [&](const RowNode* scan) {
    return testedUnique(flow, keys, *scan) || std::ranges::any_of(columns, [&](const std::string& column) {
             return names::identifiesRowOf(column, flow.table(*scan).name) &&
                    determinedBy(flow, flow.terms().stored(*scan, column), keys);
           });
  });
}

}  // namespace inclint
