#include "analysis/facts/writes/Coverage.h"

#include <algorithm>

#include "analysis/facts/reads/Wholeness.h"
#include "analysis/facts/rows/Link.h"
#include "analysis/facts/rows/Nulls.h"
#include "analysis/facts/rows/Upstream.h"
#include "analysis/facts/writes/Keys.h"

namespace inclint {
namespace {

using UncoveredKind = Uncovered::Kind;

time::Window searchedWindow(const PredicateWindow& predicate, const Link& relation) {
  std::vector<time::Step> steps = relation.right;
  steps.insert(steps.end(), predicate.steps.begin(), predicate.steps.end());
  return predicate.condition.window(relation.base, steps);
}

time::Window lowerEdge(time::Window window) {
  window.upper.reset();
  return window;
}

/// The least amount of the one shift in `outer` with which it covers `inner`.
std::optional<std::int64_t> widen(time::Window outer, const time::Window& inner) {
  std::vector<time::Step>& steps = outer.lower->bound.steps;
  const auto isShift = [](const time::Step& step) { return step.kind == time::Step::Kind::Shift; };
  const auto shift = std::ranges::find_if(steps, isShift);
  if (std::ranges::count_if(steps, isShift) != 1 || shift->amount > 0)
    return std::nullopt;
  const auto covers = [&](std::int64_t amount) {
    shift->amount = -amount;
    return std::holds_alternative<time::Covers>(time::contains(outer, inner));
  };
  constexpr std::int64_t kWidest = 20'000;
  std::int64_t tooNarrow = -shift->amount;
  std::int64_t enough = tooNarrow + 1;
  for (; !covers(enough); enough *= 2) {
    if (enough > kWidest)
      return std::nullopt;
    tooNarrow = enough;
  }
  while (enough - tooNarrow > 1) {
    const std::int64_t middle = (enough + tooNarrow) / 2;
    (covers(middle) ? enough : tooNarrow) = middle;
  }
  return enough;
}

class CoverageJudge {
 public:
  CoverageJudge(const ModelFacts& model, const PredicateWindow& predicate, const OutputValue& stored)
      : model_(model), flow_(model.flow()), predicate_(predicate), stored_(stored) {}

  std::optional<Uncovered> judge(const Path& path) const {
    const TermId value = alongPath(flow_, stored_.term, path);
    if (path.has(Condition::Kind::Opaque) || path.has(Condition::Kind::NotInTarget) || !flow_[value].usesRow)
      return std::nullopt;
    std::optional<Uncovered> weakest;
    bool bounded = false;
    bool narrowed = false;
    for (const Condition* condition : path.conditions) {
      if (!condition->restricts())
        continue;
      if (onlyNarrows(*condition)) {
        narrowed = true;
        continue;
      }
      const Link relation = condition->lower ? link(flow_, condition->subject, value, path) : Link{};
      std::optional<Uncovered> each =
          relation.exact() ? compare(*condition, relation) : judgeOther(*condition, relation, value, path);
      if (!each)
        return std::nullopt;
      // A condition on the column itself says more than any other, and of those the tightest decides.
      if (!weakest || (relation.exact() && !bounded) || (relation.exact() == bounded && each->kind < weakest->kind))
        weakest = std::move(each);
      bounded = bounded || relation.exact();
    }
    if (bounded)
      return weakest;
    const Traits& traits = flow_.traits(value);
    if (narrowed || traits.opaque || findNull(flow_, value) || inputMayBeLimited(flow_, path, model_.projectFacts()))
      return std::nullopt;
    return weakest ? weakest : Uncovered{UncoveredKind::Unfiltered, predicate_};
  }

 private:
  /// Whether it drops rows without regard to their age, as `tenant = '{{ env_var("TENANT") }}'` does.
  bool onlyNarrows(const Condition& condition) const {
    if (condition.kind == Condition::Kind::Narrowed)
      return condition.understood;
    return !condition.values.empty() && condition.watermark() == nullptr && !flow_.subjectTraits(condition).isTime();
  }

  std::optional<Uncovered> compare(const Condition& filter, const Link& relation) const {
    Uncovered result{UncoveredKind::Moves, predicate_, &filter};
    if (const Traits traits = flow_.traits(stored_); traits.moves() && !keyFixesColumn()) {
      result.assumption = traits.roleAssumption();
      return result;
    }
    if (!filter.lower->exact || !predicate_.condition.lower->exact || filter.lower->foreign || filter.batch)
      return std::nullopt;
    const time::Window searched = lowerEdge(searchedWindow(predicate_, relation));
    const time::Window read = lowerEdge(filter.window(relation.base, relation.left));
    const time::Containment containment = time::contains(searched, read);
    result.assumption = relation.assumption;
    if (const auto* gap = std::get_if<time::Gap>(&containment)) {
      result.kind = UncoveredKind::Narrower;
      result.gap = *gap;
      result.wideEnough = predicate_.amount.valid() && gap->oldest ? widen(searched, read) : std::nullopt;
      return result;
    }
    const auto* depends = std::get_if<time::Depends>(&containment);
    if (depends == nullptr || depends->outer.kind != time::Anchor::Kind::Clock)
      return std::nullopt;
    result.kind = UncoveredKind::Anchors;
    result.depends = *depends;
    return result;
  }

  /// Judges a condition that is not known to be on the predicate's column.
  std::optional<Uncovered> judgeOther(const Condition& condition, const Link& relation, TermId value,
                                      const Path& path) const {
    if (condition.kind == Condition::Kind::Narrowed || relation.kind == Link::Kind::Loose)
      return std::nullopt;
    const std::optional<std::vector<TermId>> keys = condition.kind == Condition::Kind::Keys
                                                        ? condition.keys
                                                        : chosenGroups(flow_, condition, path, flow_.tree().root());
    const auto fixesTime = [&](TermId key) {
      return names::identifiesEvent(flow_.nameOf(key)) ||
             (flow_.traits(key).isTime() && link(flow_, key, value, path).related());
    };
    if (keys) {
      if (keys->empty() || std::ranges::any_of(*keys, fixesTime))
        return std::nullopt;
      return Uncovered{UncoveredKind::Reselected, predicate_, &condition};
    }
    if (relation.related() || !flow_.subjectTraits(condition).isTime())
      return std::nullopt;
    return Uncovered{UncoveredKind::OtherColumn, predicate_, &condition};
  }

  bool keyFixesColumn() const {
    const std::optional<Key> key = keyOf(model_);
    return key && determinedBy(flow_, stored_.term, key->parts);
  }

  const ModelFacts& model_;
  const Flow& flow_;
  const PredicateWindow& predicate_;
  const OutputValue& stored_;
};

std::vector<Uncovered> findUncoveredRows(const ModelFacts& model) {
  std::vector<Uncovered> result;
  if (model.plan().write != Write::Merge && model.plan().write != Write::DeleteByKey)
    return result;
  for (const PredicateWindow& predicate : predicateWindows(model)) {
    const std::optional<Threshold>& bound = predicate.condition.lower;
    const std::optional<OutputValue> stored = model.flow().output(predicate.column);
    if (!stored || !bound || !bound->moves() || bound->foreign)
      continue;
    const CoverageJudge judge(model, predicate, *stored);
    std::optional<Uncovered> strongest;
    for (const Path& path : model.flow().slice()) {
      std::optional<Uncovered> each = judge.judge(path);
      if (each && (!strongest || each->kind > strongest->kind))
        strongest = std::move(each);
    }
    if (strongest)
      result.push_back(std::move(*strongest));
  }
  return result;
}

}  // namespace

const std::vector<Uncovered>& uncoveredRows(const ModelFacts& model) {
  return model.once<findUncoveredRows>();
}

std::optional<Unreplaced> findUnreplacedRows(const ModelFacts& model) {
  const Flow& flow = model.flow();
  for (const PredicateWindow& predicate : predicateWindows(model)) {
    const std::optional<OutputValue> stored = flow.output(predicate.column);
    if (!stored || !predicate.condition.lower || !predicate.condition.lower->exact)
      continue;
    for (const Condition* filter : flow.conditions()) {
      const bool comparable = filter->lower && filter->lower->exact && !filter->underOr && !filter->batch;
      const Link relation = comparable ? link(flow, filter->subject, stored->term) : Link{};
      if (!relation.exact())
        continue;
      const time::Containment containment = time::contains(lowerEdge(filter->window(relation.base, relation.left)),
                                                           lowerEdge(searchedWindow(predicate, relation)));
      if (const auto* gap = std::get_if<time::Gap>(&containment))
        return Unreplaced{predicate, filter, *gap, relation.assumption};
    }
  }
  return std::nullopt;
}

const Condition* boundingCondition(const Flow& flow, TermId output) {
  const Condition* first = nullptr;
  for (const Path& path : flow.slice()) {
    const auto found = std::ranges::find_if(path.conditions, [&](const Condition* condition) {
      return condition->lower && condition->lower->moves() && link(flow, condition->subject, output, path).exact();
    });
    if (found == path.conditions.end())
      return nullptr;
    first = first != nullptr ? first : *found;
  }
  return first;
}

}  // namespace inclint
