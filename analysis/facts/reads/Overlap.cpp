#include "analysis/facts/reads/Overlap.h"

#include <algorithm>

#include "analysis/facts/reads/Hooks.h"
#include "analysis/facts/reads/Watermarks.h"
#include "analysis/facts/rows/Upstream.h"
#include "frontend/basic/Format.h"

namespace inclint {
namespace {

using OverlapKind = Overlap::Kind;
using AnchorOf = time::Anchor::Kind;

OverlapKind ofWatermark(const Flow& flow, const Condition& condition) {
  if (condition.lower->looksBackByUnknown)
    return OverlapKind::Window;
  const std::optional<time::Reach> reach = reachOf(flow, condition);
  if (!reach)
    return OverlapKind::Unknown;
  // The day of the newest row lies before that row, so `ts > max(day)` reads it again.
  const std::optional<OutputValue> stored = flow.output(condition.watermark()->column);
  const Traits subject = flow.subjectTraits(condition);
  const Traits storedTraits = stored ? flow.traits(*stored) : Traits{};
  const bool coarser = storedTraits.grain > subject.grain && subject.type == ir::Type::Timestamp &&
                       !storedTraits.typeIsGuessed && reach->greatest > -std::chrono::seconds(1);
  if (reach->least >= time::Duration::zero() || coarser)
    return storedTraits.role == TimeRole::Clock && subject.role != TimeRole::Clock && reach->greatest.count() == 0
               ? OverlapKind::None
               : OverlapKind::Window;
  if (reach->greatest >= time::Duration::zero())
    return OverlapKind::Window;
  return subject.isUpdateTime() ? OverlapKind::Updates : OverlapKind::None;
}

/// One period for each run, such as yesterday, overlaps only if the model runs more often than that.
bool isOnePeriod(const Flow& flow, const Condition& condition, const Path& path) {
  if (!condition.values.empty())
    return condition.values.size() == 1;
  const bool closed =
      std::ranges::any_of(path.conditions, [](const Condition* each) { return each->upper.has_value(); });
  const std::optional<time::Reach> reach = reachOf(flow, condition);
  return closed && (!reach || reach->least <= std::chrono::days(1));
}

OverlapKind ofCondition(const Flow& flow, const Condition& condition, const Path& path) {
  switch (condition.kind) {
    case Condition::Kind::NotInTarget: return OverlapKind::None;
    case Condition::Kind::Keys:
    case Condition::Kind::Opaque: return OverlapKind::Unknown;
    case Condition::Kind::Narrowed: return OverlapKind::Everything;
    case Condition::Kind::Window: break;
  }
  if (!condition.lower)
    return OverlapKind::Everything;
  if (condition.watermark() != nullptr)
    return ofWatermark(flow, condition);
  if (condition.batch || condition.lower->countsFrom(AnchorOf::Parameter) || isOnePeriod(flow, condition, path))
    return OverlapKind::Unknown;
  return OverlapKind::Window;
}

/// A row must pass all conditions of a path, so the one that lets least through decides.
Overlap ofPath(const Flow& flow, const Path& path) {
  Overlap result{OverlapKind::Everything};
  for (const Condition* condition : path.conditions) {
    const OverlapKind kind = ofCondition(flow, *condition, path);
    const bool settled =
        result.kind == OverlapKind::Updates && kind == OverlapKind::Unknown && !path.has(Condition::Kind::Opaque);
    if (kind < result.kind && !settled)
      result = {kind, condition};
  }
  if (result.kind == OverlapKind::Everything && path.restricted())
    return {};
  if (result.kind == OverlapKind::Updates)
    result.assumption = flow.subjectTraits(*result.condition).roleAssumption();
  return result;
}

/// Whether the rows of a path come from a table, and not from literals or from something unknown.
bool readsTable(const Flow& flow, const Path& path) {
  const std::vector<const RowNode*> leaves = drivers(flow.tree().root());
  return std::ranges::any_of(leaves, [&](const RowNode* leaf) { return leaf->as<ir::Scan>() && path.passes(*leaf); });
}

Overlap findOverlap(const ModelFacts& model) {
  const Flow& flow = model.flow();
  const std::vector<const Condition*>& conditions = flow.conditions();
  const auto filter = std::ranges::find_if(conditions, &Condition::restricts);
  Overlap result{OverlapKind::None};
  for (const Path& path : flow.slice()) {
    Overlap each = ofPath(flow, path);
    if (each.kind == OverlapKind::Everything && filter != conditions.end())
      each = {OverlapKind::Escapes, *filter};
    if (each.kind >= OverlapKind::Escapes && each.kind > result.kind &&
        (!readsTable(flow, path) || inputMayBeLimited(flow, path, model.projectFacts())))
      each = {};
    // `and not exported` leaves out the stored rows if a hook sets that flag.
    if (each.kind > OverlapKind::Unknown && each.kind > result.kind &&
        std::ranges::any_of(path.narrowing, [&](const Condition* flag) { return hookNamesInput(model, *flag->node); }))
      each = {};
    result = each.kind > result.kind ? std::move(each) : std::move(result);
  }
  // A condition off the path of the rows, as on the optional side of a join, may still be how the model avoids them.
  if (result.kind >= OverlapKind::Escapes && std::ranges::any_of(flow.slices().conditions(), [](const Condition& each) {
        return each.kind == Condition::Kind::Opaque && each.node->as<ir::Scan>() == nullptr;
      }))
    return {};
  if (result.kind > OverlapKind::Unknown &&
      preHookMayClear(model, result.kind == OverlapKind::Window ? result.condition : nullptr))
    return {};
  return result;
}

}  // namespace

std::string Overlap::describe(const Flow& flow) const {
  if (kind == Kind::Updates)
    return "a stored row passes this again when it changes";
  if (kind == Kind::Escapes)
    return condition->underOr ? "rows on the other side of the `or` get past this"
                              : "another arm of the union lacks this";
  if (condition == nullptr || !condition->lower)
    return {};
  const std::optional<time::Reach> reach = reachOf(flow, *condition);
  if (condition->watermark() != nullptr && reach && reach->greatest.count() == 0)
    return "`>=` selects the rows at the stored maximum again";
  return format("rows from `{}` on are read again", condition->lower->text);
}

const Overlap& overlapOf(const ModelFacts& model) {
  return model.once<findOverlap>();
}

const Condition* followedTime(const Flow& flow, TimeRole role) {
  for (const Condition* condition : flow.conditions()) {
    if (condition->kind != Condition::Kind::Window || !condition->lower || condition->batch)
      continue;
    const Traits traits = flow.subjectTraits(*condition);
    const TimeRole effective = traits.role < TimeRole::Clock && traits.moves() ? TimeRole::Update : traits.role;
    if (effective == role && traits.moves())
      return condition;
  }
  return nullptr;
}

bool stampsEachRun(const Flow& flow) {
  const bool summarizes = std::ranges::any_of(
      flow.tree().nodes(), [](const RowNode& node) { return node.as<ir::Aggregate>() != nullptr && !node.inSubquery; });
  return std::ranges::any_of(flow.outputs(), [&](const OutputValue& output) {
    const std::vector<std::string>& words = names::words(output.name);
    const bool namesSnapshot =
        std::ranges::count(words, "snapshot") > 0 || output.name.find("as_of") != std::string::npos;
    const Traits traits = flow[output.term].usesRow ? Traits{} : flow.traits(output);
    return traits.role == TimeRole::Clock &&
           (namesSnapshot || ((traits.grain || summarizes) && names::role(output.name) == TimeRole::Event));
  });
}

}  // namespace inclint
