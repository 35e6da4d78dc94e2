#include "analysis/facts/Slice.h"

#include <algorithm>

#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

using ConditionKind = Condition::Kind;

bool isAll(const Slice& slice) {
  return slice.size() == 1 && slice.front().conditions.empty();
}

/// `false`, `1 = 0`, `true`, `1 = 1` and the like.
std::optional<bool> constantTruth(const ir::Query& query, ir::ScalarId test) {
  if (const auto* literal = std::get_if<ir::Literal>(&query[test].node))
    return literal->value && !equalsIgnoringCase(*literal->value, "false") && *literal->value != "0";
  for (const ir::Function function : {ir::Function::Equal, ir::Function::NotEqual}) {
    const ir::Call* call = asCall(query, test, function);
    const auto left = call != nullptr ? integerOf(query, call->arguments.front()) : std::nullopt;
    const auto right = call != nullptr ? integerOf(query, call->arguments.back()) : std::nullopt;
    if (left && right)
      return (left == right) == (function == ir::Function::Equal);
  }
  return std::nullopt;
}

}  // namespace

bool Path::restricted() const {
  return std::ranges::any_of(conditions, [](const Condition* condition) { return condition->restricts(); });
}

bool Path::has(Condition::Kind kind) const {
  return std::ranges::any_of(conditions, [&](const Condition* condition) { return condition->kind == kind; });
}

std::optional<std::size_t> Path::armOf(const RowNode& set) const {
  const auto found = std::ranges::find_if(arms, [&](const auto& arm) { return arm.first == &set; });
  return found == arms.end() ? std::nullopt : std::optional(found->second);
}

bool Path::passes(const RowNode& node) const {
  return std::ranges::all_of(arms, [&](const auto& arm) {
    return arm.first == &node || !arm.first->contains(node) || arm.first->inputs[arm.second]->contains(node);
  });
}

Slices::Slices(const Inputs& inputs)
    : in_(inputs),
      query_(inputs.statement.query()),
      thresholds_(inputs.statement, inputs.context),
      slices_(inputs.tree.nodes().size()),
      varies_(slices_.size()),
      readsOwn_(slices_.size()) {
  for (auto node = in_.tree.nodes().rbegin(); node != in_.tree.nodes().rend(); ++node)
    visit(*node);
}

void Slices::visit(const RowNode& node) {
  const std::size_t known = conditions_.size();
  const auto* aggregate = node.as<ir::Aggregate>();
  const auto* limit = node.as<ir::Limit>();
  Shared slice = node.inputs.empty() ? all_ : slices_[node.inputs.front()->id];
  if (node.as<ir::Scan>() != nullptr)
    slice = ofScan(node);
  else if (node.as<ir::Filter>() != nullptr)
    slice = filtered(node, slice);
  else if (const auto* join = node.as<ir::Join>(); join != nullptr && node.inputs.size() == 2)
    slice = ofJoin(node, *join);
  else if (const auto* set = node.as<ir::SetOp>(); set != nullptr && !node.inputs.empty())
    slice = ofSetOp(node, *set);
  else if (aggregate != nullptr && aggregate->keys.empty() && node.reader() != nullptr && readsOwnTable(node))
    slice = all_;
  else if (node.as<ir::Distinct>() != nullptr && readsOwnTable(node))
    slice = asChoiceOfKeys(node, slice);
  else if (limit != nullptr && limit->count && integerOf(query_, *limit->count) == 0)
    slice = std::make_shared<const Slice>();
  else if (const auto* opaque = node.as<ir::OpaqueRel>()) {
    Condition condition = conditionAt(node, ConditionKind::Opaque, node.rel->range);
    condition.hole = opaque->hole;
    slice = opaque->hole != Symbol::None || varies(node) ? only(std::move(condition)) : all_;
  } else if (const auto* unnest = node.as<ir::Unnest>()) {
    if (std::ranges::any_of(unnest->arrays, [&](ir::ScalarId array) { return dependence(node, array).has_value(); }))
      slice = only(conditionAt(node, ConditionKind::Narrowed, node.rel->range));
  }
  slices_[node.id] = std::move(slice);

  varies_[node.id] = varies(node) || conditions_.size() > known;
  if (node.parent != nullptr) {
    varies_[node.parent->id] = varies(*node.parent) || varies(node);
    readsOwn_[node.parent->id] = readsOwnTable(*node.parent) || readsOwnTable(node);
  }
}

Slices::Shared Slices::only(Condition condition) {
  return std::make_shared<const Slice>(Slice{{.conditions = {&conditions_.emplace_back(std::move(condition))}}});
}

Condition Slices::conditionAt(const RowNode& node, Condition::Kind kind, Range range) const {
  return {.kind = kind, .node = &node, .range = range, .location = in_.statement.locate(range)};
}

Slices::Shared Slices::ofScan(const RowNode& node) {
  const Table& table = in_.statement.table(node.relId);
  const Range range = node.as<ir::Scan>()->name;
  readsOwn_[node.id] = table.own;
  if (table.own)
    return only(conditionAt(node, ConditionKind::Opaque, range));
  if (!in_.microbatch || !table.node || table.unfiltered)
    return all_;
  const dbt::Typed<std::string> eventTime = in_.context.project.config(*table.node).string("event_time");
  if (eventTime.absent())
    return all_;
  const std::optional<std::string> column = eventTime.known() ? columnNamed(eventTime.value) : std::nullopt;
  if (!column)
    return only(conditionAt(node, ConditionKind::Opaque, range));

  const auto edge = [&](time::Anchor::Kind kind, const char* text) {
    return Threshold{.bound = time::Bound::at({.kind = kind, .grain = in_.context.batchSize}), .text = text};
  };
  Condition condition = conditionAt(node, ConditionKind::Window, range);
  condition.subject = in_.terms.stored(node, *column);
  condition.lower = edge(time::Anchor::Kind::BatchStart, "the start of the batch");
  condition.upper = edge(time::Anchor::Kind::BatchEnd, "the end of the batch");
  condition.strict = true;
  condition.batch = true;
  return only(std::move(condition));
}

Slices::Shared Slices::ofJoin(const RowNode& node, const ir::Join& join) {
  using Kind = ir::Join::Kind;
  const RowNode& left = *node.inputs.front();
  const RowNode& right = *node.inputs.back();
  const Shared on = filtered(node, all_);
  const auto combine = [&](const Shared& first, const Shared& second) {
    if (isAll(*first) || isAll(*second))
      return isAll(*first) ? second : first;
    return std::make_shared<const Slice>(both(node, *first, *second));
  };
  if (join.kind == Kind::Semi || join.kind == Kind::Anti) {
    const bool anti = join.kind == Kind::Anti;
    if (!varies(right) || (anti && !readsOwnTable(right)))
      return slices_[left.id];
    Condition condition = conditionAt(node, anti ? ConditionKind::NotInTarget : ConditionKind::Keys, right.rel->range);
    condition.keys = matchedWith(right);
    return combine(slices_[left.id], only(std::move(condition)));
  }
  const bool keepsLeft = (join.kind == Kind::Left || join.kind == Kind::Full) && !in_.terms.requiresMatch(right);
  const bool keepsRight = (join.kind == Kind::Right || join.kind == Kind::Full) && !in_.terms.requiresMatch(left);
  if (keepsLeft && keepsRight) {
    Slice either = of(left);
    either.insert(either.end(), of(right).begin(), of(right).end());
    return varies(node) ? std::make_shared<const Slice>(std::move(either)) : all_;
  }
  if (keepsLeft || keepsRight)
    return slices_[keepsLeft ? left.id : right.id];
  return combine(combine(slices_[left.id], slices_[right.id]), on);
}

/// A distinct list of one column that is joined to other rows chooses them by that key. Whatever it did with the
/// model's own table to find the keys says nothing about the rows that they bring in.
Slices::Shared Slices::asChoiceOfKeys(const RowNode& distinct, Shared input) {
  const RowNode* reader = distinct.reader();
  while (reader != nullptr && reader->as<ir::Use>() != nullptr)
    reader = reader->reader();
  const std::vector<ir::Output> outputs = query_.outputs(distinct.relId);
  const auto* key = outputs.size() == 1 ? std::get_if<ir::ColumnId>(&outputs.front()) : nullptr;
  if (key == nullptr || reader == nullptr || reader->as<ir::Join>() == nullptr ||
      !std::ranges::any_of(*input, [](const Path& path) { return path.has(ConditionKind::Opaque); }))
    return input;
  Condition condition = conditionAt(distinct, ConditionKind::Keys, query_[*key].range);
  condition.keys = {in_.terms.of(distinct, *key)};
  return only(std::move(condition));
}

Slices::Shared Slices::ofSetOp(const RowNode& node, const ir::SetOp& set) {
  Shared first = slices_[node.inputs.front()->id];
  if (set.kind != ir::SetOp::Kind::Union) {
    if (std::none_of(node.inputs.begin() + 1, node.inputs.end(), [&](const RowNode* arm) { return varies(*arm); }))
      return first;
    const bool skipsStored = set.kind == ir::SetOp::Kind::Except && readsOwnTable(*node.inputs.back());
    const auto kind = skipsStored ? ConditionKind::NotInTarget : ConditionKind::Opaque;
    return std::make_shared<const Slice>(both(node, *first, *only(conditionAt(node, kind, node.rel->range))));
  }
  if (std::ranges::all_of(node.inputs, [&](const RowNode* arm) { return isAll(of(*arm)); }))
    return all_;
  Slice result;
  for (std::size_t arm = 0; arm < node.inputs.size(); ++arm) {
    for (Path path : of(*node.inputs[arm])) {
      path.arms.emplace_back(&node, arm);
      result.push_back(std::move(path));
    }
  }
  return std::make_shared<const Slice>(std::move(result));
}

Slices::Shared Slices::filtered(const RowNode& node, Shared input) {
  for (const ir::ScalarId conjunct : node.conjuncts()) {
    const Slice passed = passing(node, conjunct, false);
    if (isAll(passed) && isAll(*input) && testsSlicedSide(node, conjunct))
      input = only(conditionAt(node, ConditionKind::Narrowed, query_[conjunct].range));
    else if (isAll(passed))
      fixed_.emplace_back(&node, conjunct);
    else
      input = std::make_shared<const Slice>(both(node, *input, passed));
  }
  return input;
}

/// Whether a filter looks at the optional side of an outer join, and so may drop the rows that its slice does not
/// reach.
bool Slices::testsSlicedSide(const RowNode& filter, ir::ScalarId test) {
  if (filter.as<ir::Filter>() == nullptr || !varies(filter))
    return false;
  return std::ranges::any_of(in_.terms.storedIn(in_.terms.of(filter, test)), [&](TermId stored) {
    for (const RowNode* node = in_.terms[stored].node; node != nullptr && filter.contains(*node) && node != &filter;
         node = node->reader()) {
      if (slices_[node->id] && !isAll(of(*node)))
        return true;
    }
    return false;
  });
}

Slice Slices::both(const RowNode& node, const Slice& left, const Slice& right) {
  if (left.size() > 1 && right.size() > 1 && left.size() * right.size() > limits::kFilterPaths) {
    const Shared rest = only(conditionAt(node, ConditionKind::Opaque, node.rel->range));
    return both(node, left.size() >= right.size() ? left : right, *rest);
  }
  Slice result;
  for (const Path& first : left) {
    for (const Path& second : right) {
      Path& path = result.emplace_back(first);
      path.conditions.insert(path.conditions.end(), second.conditions.begin(), second.conditions.end());
      path.arms.insert(path.arms.end(), second.arms.begin(), second.arms.end());
    }
  }
  return result;
}

Slice Slices::passing(const RowNode& node, ir::ScalarId test, bool underOr) {
  if (const std::optional<bool> truth = constantTruth(query_, test))
    return Slice(*truth ? 1 : 0);
  Slice result;
  if (const ir::Call* conjunction = asCall(query_, test, ir::Function::And)) {
    result = *all_;
    for (const ir::ScalarId argument : conjunction->arguments)
      result = both(node, result, passing(node, argument, underOr));
  } else if (const ir::Call* disjunction = asCall(query_, test, ir::Function::Or)) {
    bool hasAll = false;
    for (const ir::ScalarId argument : disjunction->arguments) {
      for (Path& path : passing(node, argument, true)) {
        if (!path.conditions.empty() || !std::exchange(hasAll, true))
          result.push_back(std::move(path));
      }
    }
  } else if (std::optional<Condition> condition = classify(node, test, inFirstBuild(test))) {
    condition->underOr = underOr;
    result = *only(std::move(*condition));
  } else {
    result = *all_;
  }
  return result;
}

bool Slices::inFirstBuild(ir::ScalarId test) const {
  return in_.first == nullptr || in_.first->contains(in_.statement, test);
}

std::optional<Condition> Slices::classify(const RowNode& node, ir::ScalarId test, bool rolling) {
  const Range range = query_[test].range;
  std::optional<Condition> condition = readWindow(in_.statement, thresholds_, test);
  if (condition && in_.terms[in_.terms.of(node, *condition->subjectScalar)].usesRow) {
    condition->node = &node;
    condition->subject = in_.terms.of(node, *condition->subjectScalar);
    condition->rolling = rolling;
    const Threshold& threshold = condition->lower ? *condition->lower : *condition->upper;
    const bool history = !threshold.moves() || (threshold.foreign && !dependence(node, test)) || !condition->lower;
    if (!rolling || !history || threshold.countsFrom(time::Anchor::Kind::Watermark))
      return condition;
    if (!condition->lower)
      ceilings_.push_back(std::move(*condition));
    return std::nullopt;
  }
  condition = membership(node, test, rolling);
  if (condition)
    return condition;

  std::optional<ConditionKind> kind = dependence(node, test);
  const ir::Call* equality = asCall(query_, test, ir::Function::Equal);
  const bool joinsRows = equality != nullptr && std::ranges::all_of(equality->arguments, [&](ir::ScalarId side) {
                           const Term& term = in_.terms[in_.terms.of(node, side)];
                           return term.usesRow && term.kind != Term::Kind::Subquery;
                         });
  if (joinsRows || (!kind && rolling))
    return std::nullopt;
  condition = conditionAt(node, kind.value_or(ConditionKind::Narrowed), range);
  condition->rolling = rolling;
  if (const auto* param = std::get_if<ir::Param>(&query_[test].node))
    condition->hole = param->symbol;
  return condition;
}

/// Conditions that choose rows by their keys: `in`, `exists`, their negations, and the `is null` of an anti-join.
std::optional<Condition> Slices::membership(const RowNode& node, ir::ScalarId test, bool rolling) {
  Condition condition = conditionAt(node, ConditionKind::Keys, query_[test].range);
  condition.rolling = rolling;
  if (const ir::Call* isNull = asCall(query_, test, ir::Function::IsNull)) {
    const Term& term = in_.terms[in_.terms.of(node, isNull->arguments.front())];
    if (!term.usesOwnTable || !term.isLeaf())
      return std::nullopt;
    condition.kind = ConditionKind::NotInTarget;
    condition.keys = matchedWith(*term.node);
    return condition;
  }

  const ir::Call* negation = asCall(query_, test, ir::Function::Not);
  const ir::ScalarId positive = negation != nullptr ? negation->arguments.front() : test;
  const ir::Call* choice = asCall(query_, positive, ir::Function::In);
  choice = choice != nullptr ? choice : asCall(query_, positive, ir::Function::Equal);
  const Term& chosen = in_.terms[in_.terms.of(node, choice != nullptr ? choice->arguments.back() : positive)];
  const RowNode* chooser = chosen.kind == Term::Kind::Subquery ? chosen.node : nullptr;
  if (chooser != nullptr)
    condition.keys = matchedWith(*chooser);
  if (choice != nullptr) {
    const TermId value = in_.terms.of(node, choice->arguments.front());
    const bool isRow = in_.terms[value].function == ir::Function::Row;
    condition.keys = isRow ? in_.terms[value].arguments : std::vector{value};
  }
  if (negation != nullptr) {
    condition.kind = ConditionKind::NotInTarget;
    return chooser != nullptr && readsOwnTable(*chooser) ? std::optional(condition) : std::nullopt;
  }
  if (chooser != nullptr)
    return varies(*chooser) || !rolling ? std::optional(condition) : std::nullopt;
  const bool picksValues = choice != nullptr && !chosen.usesRow && in_.terms[condition.keys.front()].usesRow;
  return picksValues && (!rolling || dependence(node, test)) ? std::optional(condition) : std::nullopt;
}

/// Whether an expression differs from run to run, and whether it could then tell stored rows from new ones.
std::optional<Condition::Kind> Slices::dependence(const RowNode& node, ir::ScalarId test) {
  std::optional<ConditionKind> kind;
  for (const ir::ScalarId part : subexpressions(query_, {test})) {
    const Term& term = in_.terms[in_.terms.of(node, part)];
    const bool subquery = term.kind == Term::Kind::Subquery;
    if (term.usesOwnTable || term.kind == Term::Kind::Param || (subquery && readsOwnTable(*term.node)))
      return ConditionKind::Opaque;
    const bool summarizesSlice = term.kind == Term::Kind::Folded && term.node != nullptr &&
                                 term.node->frame != node.frame && varies(*term.node) && thresholds_.of(part);
    if (term.usesClock || (subquery && varies(*term.node)) || summarizesSlice)
      kind = ConditionKind::Narrowed;
  }
  return kind;
}

/// The values outside a subquery or one side of a join that are compared by `=` with its columns.
std::vector<TermId> Slices::matchedWith(const RowNode& side) {
  const auto inside = [&](TermId id) {
    const std::vector<TermId> stored = in_.terms.storedIn(id);
    return std::ranges::any_of(stored, [&](TermId each) { return side.contains(*in_.terms[each].node); });
  };
  std::vector<const RowNode*> nodes;
  for (std::uint32_t id = side.id; id < side.end; ++id)
    nodes.push_back(&in_.tree.nodes()[id]);
  const RowNode* join = side.reader();
  while (join != nullptr && join->as<ir::Join>() == nullptr)
    join = join->reader();
  if (join != nullptr)
    nodes.push_back(join);

  std::vector<TermId> keys;
  for (const RowNode* node : nodes) {
    for (const ir::ScalarId conjunct : node->conjuncts()) {
      const ir::Call* equality = asCall(query_, conjunct, ir::Function::Equal);
      const std::vector<TermId> sides = equality != nullptr ? in_.terms.of(*node, equality->arguments) : keys;
      if (equality != nullptr && inside(sides.front()) != inside(sides.back()))
        keys.push_back(inside(sides.front()) ? sides.back() : sides.front());
    }
  }
  std::erase_if(keys, [&](TermId key) { return !in_.terms[key].usesRow; });
  return keys;
}

}  // namespace inclint
