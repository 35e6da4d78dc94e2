#include "analysis/facts/rows/Nulls.h"

#include <algorithm>
#include <unordered_set>

#include "analysis/facts/schema/Declared.h"
#include "frontend/basic/Format.h"

namespace inclint {
namespace {

class NullFinder {
 public:
  explicit NullFinder(const Flow& flow) : flow_(flow) {}

  std::optional<NullSource> find(TermId id) {
    const Term& term = flow_[id];
    if (!seen_.insert(id).second)
      return std::nullopt;
    if (term.kind == Term::Kind::Stored) {
      const std::optional<NullSource> declared = fromDeclaration(id);
      return declared ? declared : fromOuterJoin(*term.node);
    }
    if (term.kind != Term::Kind::Null && !flow_.terms().rejectingNull(id).empty())
      return std::nullopt;
    if (term.kind == Term::Kind::Merged)
      return inArms(term);
    if (term.function == ir::Function::NullIf)
      return NullSource{"`nullif` gives NULL", flow_.locate(id)};
    if (term.function == ir::Function::Case)
      return inCase(id);
    const bool picks =
        term.kind == Term::Kind::Folded && (term.function == ir::Function::Min || term.function == ir::Function::Max);
    for (const TermId argument : term.arguments) {
      if (auto source = term.strict || picks ? find(argument) : std::nullopt)
        return source;
    }
    return std::nullopt;
  }

 private:
  std::optional<NullSource> fromDeclaration(TermId stored) const {
    const InputColumn column = flow_.inputOf(stored);
    const Declared declared =
        column.table.node ? declaredOn(flow_.statement().project(), *column.table.node, column.name) : Declared();
    if (declared.nullable != true || !flow_.terms().rejectingNull(stored).empty())
      return std::nullopt;
    return NullSource{format("`{}` is declared nullable", column.name), declared.location};
  }

  std::optional<NullSource> fromOuterJoin(const RowNode& scan) const {
    using Kind = ir::Join::Kind;
    for (const RowNode* side = &scan; side->reader() != nullptr; side = side->reader()) {
      const auto* join = side->reader()->as<ir::Join>();
      const Kind optionalIn = side == side->reader()->inputs.back() ? Kind::Left : Kind::Right;
      if (join != nullptr && (join->kind == optionalIn || join->kind == Kind::Full) &&
          !flow_.terms().requiresMatch(*side)) {
        return NullSource{format("a row with no match in `{}` gets NULL", flow_.table(scan).name),
                          flow_.statement().locate(side->rel->range), true};
      }
    }
    return std::nullopt;
  }

  std::optional<NullSource> inArms(const Term& merged) {
    for (std::size_t arm = 0; arm < merged.arguments.size(); ++arm) {
      const RowNode& node = *merged.node->inputs[arm];
      if (flow_.slices().of(node).empty())
        continue;
      if (flow_[merged.arguments[arm]].kind == Term::Kind::Null)
        return NullSource{"this arm of the union gives NULL", locateInArm(merged, arm)};
      if (auto source = find(merged.arguments[arm]))
        return source;
    }
    return std::nullopt;
  }

  Location locateInArm(const Term& merged, std::size_t arm) const {
    const ir::Query& query = flow_.query();
    const auto* combined = merged.column ? std::get_if<ir::Combined>(&query[*merged.column].source) : nullptr;
    const auto source = combined != nullptr ? combined->sources[arm] : std::nullopt;
    return flow_.statement().locate(source ? query[*source].range : merged.node->inputs[arm]->rel->range);
  }

  /// The branches of a `case` usually test for the very NULLs that would reach them, so only its own count.
  std::optional<NullSource> inCase(TermId id) const {
    const std::vector<TermId>& arguments = flow_[id].arguments;
    if (arguments.size() % 2 == 0)
      return NullSource{"a `case` with no `else` gives NULL", flow_.locate(id), arguments.size() / 2 > 2};
    if (std::ranges::any_of(arguments, [&](TermId each) { return flow_[each].kind == Term::Kind::Null; }))
      return NullSource{"a branch gives NULL", flow_.locate(id)};
    return std::nullopt;
  }

  const Flow& flow_;
  std::unordered_set<TermId> seen_;
};

}  // namespace

std::optional<NullSource> findNull(const Flow& flow, TermId value) {
  if (flow[value].kind == Term::Kind::Null)
    return NullSource{"it is always NULL", {}};
  return NullFinder(flow).find(value);
}

}  // namespace inclint
