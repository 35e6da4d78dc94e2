#include "analysis/facts/writes/Keys.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/facts/reads/Overlap.h"
#include "analysis/facts/reads/Wholeness.h"
#include "analysis/facts/rows/Link.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

using DriftKind = KeyDrift::Kind;

constexpr std::size_t kMostExtraKeys = 3;

/// Takes a value apart down to columns, aggregates and truncated times. A truncation is a part, and not its argument.
std::vector<TermId> takeApart(const Flow& flow, std::vector<TermId> values, bool enterUnions) {
  std::vector<TermId> parts;
  std::unordered_set<TermId> seen;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const Term& term = flow[values[i]];
    if (!seen.insert(values[i]).second || term.kind == Term::Kind::Constant || term.kind == Term::Kind::Null)
      continue;
    const bool shifts = term.kind == Term::Kind::Step && term.step.kind != time::Step::Kind::Floor;
    const bool composes = term.kind == Term::Kind::Call && term.function != ir::Function::Random &&
                          term.function != ir::Function::Field && !term.arguments.empty();
    if (shifts || composes || term.kind == Term::Kind::Cast || (enterUnions && term.kind == Term::Kind::Merged))
      values.insert(values.end(), term.arguments.begin(), term.arguments.end());
    else
      parts.push_back(values[i]);
  }
  return parts;
}

std::vector<TermId> termsOf(const std::vector<OutputValue>& columns) {
  std::vector<TermId> terms;
  terms.reserve(columns.size());
  for (const OutputValue& column : columns)
    terms.push_back(column.term);
  return terms;
}

/// Whether `part` is a time that the key's own times determine, or may.
bool followsFromKeyTime(const Flow& flow, TermId part, const Key& key) {
  return flow.traits(part).isTime() && std::ranges::any_of(key.parts, [&](TermId keyPart) {
           const Link relation = link(flow, part, keyPart);
           const time::Step* keyPeriod = onlyTruncation(relation.right);
           const time::Step* partPeriod = onlyTruncation(relation.left);
           const bool finer = keyPeriod != nullptr && (partPeriod == nullptr || partPeriod->unit < keyPeriod->unit) &&
                              flow.traits(part).grain < keyPeriod->unit;
           return relation.related() && flow.traits(keyPart).isTime() && !(relation.exact() && finer);
         });
}

bool isSequence(const Flow& flow, TermId value) {
  const std::vector<std::string>& words = names::words(flow.nameOf(value));
  return flow.traits(value).isTime() || std::ranges::any_of(words, [](const std::string& word) {
           return word == "seq" || word == "sequence" || word == "version" || word == "revision" || word == "number";
         });
}

bool anyNamesEvent(const Flow& flow, const std::vector<TermId>& values) {
  return std::ranges::any_of(takeApart(flow, values, false),
                             [&](TermId part) { return names::identifiesEvent(flow.nameOf(part)); });
}

bool movesAsGroupFills(const Flow& flow, const Term& aggregate) {
  using enum ir::Function;
  const RowNode* groupBy = aggregateBelow(*aggregate.node);
  const auto keys =
      groupBy != nullptr ? flow.terms().of(*groupBy, groupBy->as<ir::Aggregate>()->keys) : std::vector<TermId>();
  if (anyNamesEvent(flow, keys))
    return false;
  if (aggregate.function == Max && !aggregate.arguments.empty()) {
    const TermId value = aggregate.arguments.front();
    const Key group{.parts = keys};
    return isSequence(flow, value) && !determinedBy(flow, value, keys) && !followsFromKeyTime(flow, value, group);
  }
  return aggregate.function == Sum || aggregate.function == Count;
}

/// The values by which a `row_number() .. = 1` picks the newest row of a group that goes on growing.
std::vector<TermId> pickedAsLatest(const Flow& flow) {
  std::vector<TermId> values;
  for (const auto& [node, conjunct] : flow.slices().fixed()) {
    const ir::Call* test = asCall(flow.query(), conjunct, ir::Function::Equal);
    const Term& rank = flow[flow.terms().of(*node, test != nullptr ? test->arguments.front() : conjunct)];
    const auto* over = rank.function == ir::Function::RowNumber && rank.scalar
                           ? std::get_if<ir::Over>(&flow.query()[*rank.scalar].node)
                           : nullptr;
    if (test == nullptr || over == nullptr || over->order.empty() || !over->order.front().descending)
      continue;
    const Key group{.parts = flow.terms().of(*rank.node, over->partition)};
    const TermId newest = flow.terms().of(*rank.node, over->order.front().value);
    if (!anyNamesEvent(flow, group.parts) && !determinedBy(flow, newest, group.parts) && isSequence(flow, newest) &&
        !followsFromKeyTime(flow, newest, group))
      values.push_back(newest);
  }
  return values;
}

/// Whether rows are joined to a `max` or a `min`, which is a way to keep one row of each group.
bool joinsToExtreme(const Flow& flow) {
  return std::ranges::any_of(flow.slices().fixed(), [&](const auto& fixed) {
    const ir::Call* equality = asCall(flow.query(), fixed.second, ir::Function::Equal);
    return equality != nullptr &&
           std::ranges::any_of(flow.terms().of(*fixed.first, equality->arguments), [&](TermId side) {
             return flow[side].function == ir::Function::Max || flow[side].function == ir::Function::Min;
           });
  });
}

std::optional<KeyDrift> driftOfPart(const Flow& flow, TermId part) {
  const Term& term = flow[part];
  const NameClue here{flow.statement().quote(term.range), flow.locate(part)};
  const Traits& traits = flow.traits(part);
  if (traits.random && !traits.frozen)
    return KeyDrift{DriftKind::Random, *traits.random};
  // A day of the clock that is stored too is how a snapshot is keyed.
  const auto isRunDay = [&](const OutputValue& output) {
    return flow[output.term].usesClock && flow.traits(output).role == TimeRole::Clock && flow.traits(output).grain;
  };
  const bool snapshot =
      traits.role == TimeRole::Clock && traits.grain && (term.usesRow || std::ranges::any_of(flow.outputs(), isRunDay));
  if (traits.role == TimeRole::Clock && !traits.frozen && !snapshot && traits.origins.size() <= 1)
    return KeyDrift{DriftKind::Clock, traits.roleClue};
  const auto* over = term.scalar ? std::get_if<ir::Over>(&flow.query()[*term.scalar].node) : nullptr;
  if (term.function == ir::Function::RowNumber && over != nullptr && !term.node->inputs.empty() &&
      findCut(flow, {term.node->inputs.front(), flow.terms().of(*term.node, over->partition)}))
    return KeyDrift{DriftKind::RowNumber, here};
  if (term.kind == Term::Kind::Folded && movesAsGroupFills(flow, term))
    return KeyDrift{DriftKind::MovingAggregate, here};
  return std::nullopt;
}

std::optional<KeyDrift> driftOfAttributes(const ModelFacts& model, const std::vector<TermId>& parts) {
  const Flow& flow = model.flow();
  // With a time or an event in it, the key is that of a version, of which the attributes never change.
  if (anyNamesEvent(flow, parts) || std::ranges::any_of(parts, [&](TermId part) { return flow.traits(part).isTime(); }))
    return std::nullopt;
  const std::vector<GrainPart> grain = grainOf(flow, &model.projectFacts());
  for (const TermId part : parts) {
    const Traits& traits = flow.traits(part);
    if (std::ranges::count(grain, part, &GrainPart::term) > 0 ||
        !traits.changes.value_or(flow.isChangingAttribute(traits)))
      continue;
    KeyDrift drift{DriftKind::ChangingAttribute, {flow.nameOf(part), flow.locate(part)}};
    if (!traits.changes)
      drift.assumption =
          format("`{}` is taken to change because of its name; {}", traits.changing->name, howToDeclareFixed());
    return drift;
  }

  const Condition* followed = followedTime(flow, TimeRole::Update);
  for (const TermId unique : parts) {
    const Term& term = flow[unique];
    const auto node =
        followed != nullptr && term.kind == Term::Kind::Stored ? flow.table(*term.node).node : std::nullopt;
    if (!node || std::ranges::none_of(model.project().properties(*node).assertions, [&](const dbt::Assertion& each) {
          return each.kind == dbt::Assertion::Kind::Unique && each.columns.size() == 1 &&
                 columnNamed(each.columns.front()) == term.name;
        }))
      continue;
    for (const TermId other : parts) {
      if (other != unique && flow[other].node == term.node && flow.traits(other).changes.value_or(true)) {
        return KeyDrift{DriftKind::BeyondUnique,
                        {flow.nameOf(other), flow.locate(other)},
                        term.name,
                        format("`{}` is taken to be editable; {}", flow.nameOf(other), howToDeclareFixed())};
      }
    }
  }
  return std::nullopt;
}

}  // namespace

std::string Key::describe() const {
  std::vector<std::string> names;
  names.reserve(columns.size());
  for (const OutputValue& column : columns)
    names.push_back(column.name);
  return quotedList(names);
}

std::optional<Key> keyOf(const ModelFacts& model) {
  const plan::TextList& configured = model.plan().key;
  if (configured.unknown || configured.items.empty())
    return std::nullopt;
  const Flow& flow = model.flow();
  Key key{.location = configured.location};
  for (const Text& item : configured.items) {
    std::optional<OutputValue> column = flow.outputFor(item);
    if (!column)
      return std::nullopt;
    key.columns.push_back(std::move(*column));
  }
  key.parts = takeApart(flow, termsOf(key.columns), false);
  key.onlyPeriods = std::ranges::all_of(key.parts, [&](TermId part) { return flow.traits(part).grain.has_value(); }) &&
                    !key.parts.empty();
  return key;
}

std::optional<MissingKeyPart> findFinerGrain(const ModelFacts& model, const Key& key) {
  const Flow& flow = model.flow();
  const auto unclear = [&](TermId part) {
    const Term& term = flow[part];
    return term.kind == Term::Kind::Unknown || term.kind == Term::Kind::Param || term.kind >= Term::Kind::Folded ||
           term.function == ir::Function::Random;
  };
  if (std::ranges::any_of(flow.terms().closure(key.parts),
                          [&](TermId part) { return flow[part].kind == Term::Kind::Param; }) ||
      std::ranges::any_of(key.parts, unclear))
    return std::nullopt;
  std::vector<TermId> known = termsOf(key.columns);
  known.insert(known.end(), key.parts.begin(), key.parts.end());
  const std::vector<TermId> inKey = flow.terms().closure(known);
  const std::vector<GrainPart> grain = grainOf(flow, &model.projectFacts());
  // A long `group by` list is mostly attributes that are carried along.
  const bool keyMayDetermine =
      grain.size() > key.parts.size() + kMostExtraKeys || anyNamesEvent(flow, key.parts) || joinsToExtreme(flow);

  std::optional<MissingKeyPart> result;
  for (const GrainPart& part : grain) {
    if (part.element) {
      const auto fromElement = [&](TermId each) { return flow[each].node == flow[part.term].node; };
      if (std::ranges::none_of(inKey, fromElement))
        return MissingKeyPart{part, true};
      continue;
    }
    std::vector<const RowNode*> scans;
    for (const TermId source : carriers(flow, part.term))
      scans.push_back(flow[source].node);
    const auto tested = [&](const RowNode* scan) { return testedUnique(flow, known, *scan); };
    // A parent's key may be a hash of its own grain, which is not seen from here.
    const auto outsideGrain = [&](TermId each) {
      return flow[each].kind == Term::Kind::Stored && flow[part.term].node == flow[each].node &&
             std::ranges::count(grain, each, &GrainPart::term) == 0 && !flow[part.term].column;
    };
    const bool inKeyByName = std::ranges::count(key.columns, lower(part.name), &OutputValue::name) > 0;
    if (inKeyByName || (part.merelySelected && !key.onlyPeriods) || determinedBy(flow, part.term, known) ||
        unclear(part.term) || followsFromKeyTime(flow, part.term, key) || std::ranges::any_of(scans, tested) ||
        std::ranges::any_of(key.parts, outsideGrain))
      continue;
    // What a joined table gives is usually an attribute of the columns that it is joined on.
    const std::vector<const RowNode*> leading = drivers(flow.tree().root());
    const bool lookedUp = std::ranges::find_first_of(scans, leading) == scans.end();
    const bool distinguishes = (names::isIdentifier(part.name) && !lookedUp && key.parts.size() <= kMostExtraKeys) ||
                               flow.traits(part.term).grain.has_value();
    const bool independent =
        key.onlyPeriods || (distinguishes && !keyMayDetermine && !identifiesRows(flow, known, scans));
    if (!result || (independent && !result->independent))
      result = {part, independent};
  }
  return result;
}

std::optional<KeyDrift> findKeyDrift(const ModelFacts& model, const Key& key) {
  const Flow& flow = model.flow();
  const std::vector<TermId> parts = takeApart(flow, termsOf(key.columns), true);
  const std::vector<TermId> latest = pickedAsLatest(flow);
  // A key that is nothing but the time of the run belongs to a log of runs.
  if (parts.size() == 1 && flow[parts.front()].kind == Term::Kind::Clock)
    return std::nullopt;
  for (const TermId part : parts) {
    if (std::optional<KeyDrift> drift = driftOfPart(flow, part))
      return drift;
    if (std::ranges::count(latest, part) > 0)
      return KeyDrift{DriftKind::LatestRow, {flow.nameOf(part), flow.locate(part)}};
  }
  return driftOfAttributes(model, parts);
}

}  // namespace inclint
