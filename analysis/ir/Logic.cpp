#include "analysis/ir/Logic.h"

#include <set>

#include "frontend/basic/Hash.h"
#include "frontend/basic/Overloaded.h"

namespace inclint::ir {
namespace {

std::uint64_t hashed(std::string_view text) {
  return Hash().add(text).value();
}

/// Zero adds nothing, so that a part with no table or no unknown leaves that hash as it is.
void mixInto(std::uint64_t& hash, std::uint64_t part) {
  if (part != 0)
    hash = hash == 0 ? part : Hash().add(hash).add(part).value();
}

void include(Logic& whole, const Logic& part) {
  mixInto(whole.steps, part.steps);
  mixInto(whole.tables, part.tables);
  mixInto(whole.unknowns, part.unknowns);
  whole.tablesAreKnown &= part.tablesAreKnown;
}

/// The expressions that decide which rows a relation gives.
std::vector<ScalarId> rowDeciders(const Rel& rel) {
  using Scalars = std::vector<ScalarId>;
  return std::visit(Overloaded{
                        [](const Filter& node) { return node.conjuncts; },
                        [](const Join& node) { return node.conjuncts; },
                        [](const Aggregate& node) { return node.keys; },
                        [](const Distinct& node) { return node.keys; },
                        [](const Unnest& node) { return node.arrays; },
                        [](const Limit& node) {
                          Scalars result;
                          for (const Order& key : node.order)
                            result.push_back(key.value);
                          return result;
                        },
                        [](const auto&) { return Scalars{}; },
                    },
                    rel.node);
}

template <typename Id, typename Read>
Logic remembered(std::unordered_map<Id, Logic>& known, Id id, const Read& read) {
  if (const auto found = known.find(id); found != known.end())
    return found->second;
  return known[id] = read();
}

}  // namespace

Logic LogicReader::of(ColumnId column) {
  return remembered(columns_, column, [&] { return read(column); });
}

Logic LogicReader::of(ScalarId scalar) {
  return remembered(scalars_, scalar, [&] { return read(scalar); });
}

Logic LogicReader::of(RelId rel) {
  return remembered(rels_, rel, [&] { return read(rel); });
}

Logic LogicReader::read(ColumnId id) {
  const Column& column = query_[id];
  return std::visit(Overloaded{
                        [&](const Stored&) { return Logic{hashed(column.name), hashed(tableName_(column.rel))}; },
                        [&](const Computed& source) { return of(source.value); },
                        [&](const Forwarded& source) { return of(source.source); },
                        [&](const Combined& source) { return ofArms(source); },
                        [&](const Element&) { return of(column.rel); },
                        [&](const Ambiguous& source) {
                          Logic logic{hashed(column.name), 0, 0, false};
                          for (const ColumnId candidate : source.candidates)
                            mixInto(logic.unknowns, of(candidate).unknowns);
                          return logic;
                        },
                        [&](const Unresolved&) { return Logic{hashed(column.name), 0, hashed(column.name)}; },
                    },
                    column.source);
}

Logic LogicReader::ofArms(const Combined& combined) {
  // Neither the order of the arms counts, nor a further arm that computes the column as another does.
  std::set<std::uint64_t> steps;
  std::set<std::uint64_t> unknowns;
  for (const std::optional<ColumnId> source : combined.sources) {
    const Logic arm = source ? of(*source) : Logic{0, 0, hashed("arm")};
    steps.insert(arm.steps);
    unknowns.insert(arm.unknowns);
  }
  Logic logic{.tablesAreKnown = false};
  for (const std::uint64_t hash : steps)
    mixInto(logic.steps, hash);
  for (const std::uint64_t hash : unknowns)
    mixInto(logic.unknowns, hash);
  return logic;
}

Logic LogicReader::read(ScalarId id) {
  const Scalar& scalar = query_[id];
  if (const auto* reference = std::get_if<ColumnRef>(&scalar.node))
    return of(reference->column);
  Logic logic{hashOfNode(scalar)};
  if (std::holds_alternative<Param>(scalar.node))
    logic.unknowns = logic.steps;
  for (const ScalarId operand : operands(scalar))
    include(logic, of(operand));
  if (const auto* subquery = std::get_if<Subquery>(&scalar.node)) {
    include(logic, of(subquery->rel));
    for (const Output& output : query_.outputs(subquery->rel)) {
      if (const auto* column = std::get_if<ColumnId>(&output);
          column != nullptr && subquery->use != Subquery::Use::Exists)
        include(logic, of(*column));
    }
  }
  return logic;
}

Logic LogicReader::read(RelId id) {
  const Rel& rel = query_[id];
  Logic logic;
  if (std::holds_alternative<Scan>(rel.node))
    logic.tables = hashed(tableName_(id));
  if (const auto* opaque = std::get_if<OpaqueRel>(&rel.node))
    logic.unknowns = Hash().add(opaque->text).add(static_cast<std::uint64_t>(opaque->hole)).value();
  for (const RelId input : inputs(rel))
    include(logic, of(input));
  for (const ScalarId decider : rowDeciders(rel))
    include(logic, of(decider));
  return logic;
}

}  // namespace inclint::ir
