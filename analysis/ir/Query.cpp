#include "analysis/ir/Query.h"

#include <algorithm>

#include "frontend/basic/Hash.h"
#include "frontend/basic/Overloaded.h"

namespace inclint::ir {
namespace {

std::uint64_t keyOfName(const std::string& name) {
  return Hash().add(name).value();
}

bool isListed(const std::vector<std::string>& sortedNames, const std::string& name) {
  return std::binary_search(sortedNames.begin(), sortedNames.end(), name);
}

template <typename Source>
Column withSource(const Column& wanted, Source source) {
  return {wanted.name, wanted.spelling, wanted.quoted, wanted.rel, wanted.range, std::move(source)};
}

}  // namespace

std::vector<RelId> inputs(const Rel& rel) {
  using Inputs = std::vector<RelId>;
  return std::visit(Overloaded{
                        [](const Scan&) { return Inputs{}; },
                        [](const Values&) { return Inputs{}; },
                        [](const Unnest&) { return Inputs{}; },
                        [](const Join& join) { return Inputs{join.left, join.right}; },
                        [](const SetOp& setOp) { return setOp.arms; },
                        [](const OpaqueRel& opaque) { return opaque.inputs; },
                        [](const auto& unary) { return Inputs{unary.input}; },
                    },
                    rel.node);
}

std::vector<Output> Query::outputs(RelId rel) const {
  std::vector<Output> result;
  appendOutputs(schemaOf(rel), {}, result);
  return result;
}

void Query::appendOutputs(SchemaId id, const std::vector<std::string>& except, std::vector<Output>& outputs) const {
  const Schema& owner = schema(id);
  if (outputs.empty())
    outputs.reserve(owner.outputs.size());
  for (Output output : owner.outputs) {
    if (auto* rest = std::get_if<Rest>(&output))
      rest->except.insert(rest->except.end(), except.begin(), except.end());
    else if (isListed(except, (*this)[std::get<ColumnId>(output)].name))
      continue;
    outputs.push_back(std::move(output));
  }
  if (owner.kind != SchemaKind::Join)
    return;
  for (const Schema::Source& side : owner.sources) {
    std::vector<std::string> hidden;
    std::set_union(except.begin(), except.end(), side.except.begin(), side.except.end(), std::back_inserter(hidden));
    appendOutputs(side.schema, hidden, outputs);
  }
}

std::vector<ColumnId> Query::columnsOf(RelId rel) const {
  std::vector<ColumnId> result = schema(schemaOf(rel)).columns;
  std::erase_if(result, [&](ColumnId column) { return (*this)[column].rel != rel; });
  return result;
}

std::optional<ColumnId> Query::find(RelId rel, std::string_view name) {
  return find(schemaOf(rel), Column{std::string(name), std::string(name), false, rel, (*this)[rel].range});
}

std::optional<ColumnId> Query::existing(SchemaId id, const std::string& name, bool orAsked) const {
  const Schema& owner = schema(id);
  if (const auto position = owner.positions.find(keyOfName(name)); position && (orAsked || *position < owner.declared))
    return owner.columns[*position];
  if (owner.kind == SchemaKind::Join) {
    for (const Schema::Source& side : owner.sources) {
      if (const auto found = existing(side.schema, name, orAsked))
        return found;
    }
  }
  return std::nullopt;
}

std::optional<ColumnId> Query::find(SchemaId id, const Column& wanted) {
  Schema& owner = schema(id);
  if (const auto position = owner.positions.find(keyOfName(wanted.name)))
    return owner.columns[*position];
  if (owner.kind == SchemaKind::Join) {
    if (const auto found = existing(id, wanted.name, false))
      return found;
  }
  if (!owner.open || owner.missing.contains(wanted.name))
    return std::nullopt;

  std::optional<ColumnId> found;
  switch (owner.kind) {
    case SchemaKind::Table: return add(id, withSource(wanted, Stored{}));
    case SchemaKind::Elements: return add(id, withSource(wanted, Element{}));
    case SchemaKind::Opaque: return add(id, withSource(wanted, Unresolved{}));
    case SchemaKind::Derived:
    case SchemaKind::Join: found = findInSources(id, wanted); break;
    case SchemaKind::SetOp: found = findInArms(id, wanted); break;
  }
  // Without this, a name that is excluded below a diamond of CTEs would be sought along every path.
  if (!found)
    owner.missing.insert(wanted.name);
  return found;
}

std::optional<ColumnId> Query::findInSources(SchemaId id, const Column& wanted) {
  std::vector<ColumnId> candidates;
  gather(id, wanted, false, candidates);
  if (candidates.empty())
    gather(id, wanted, true, candidates);
  if (candidates.empty())
    return std::nullopt;
  if (candidates.size() > 1)
    return add(id, withSource(wanted, Ambiguous{std::move(candidates)}));
  if (schema(id).kind == SchemaKind::Derived)
    return add(id, withSource(wanted, Forwarded{candidates.front()}));
  enter(id, candidates.front());
  return candidates.front();
}

void Query::gather(SchemaId id, const Column& wanted, bool fromElements, std::vector<ColumnId>& candidates) {
  for (const Schema::Source& source : schema(id).sources) {
    const SchemaKind kind = schema(source.schema).kind;
    if (isListed(source.except, wanted.name))
      continue;
    if (kind == SchemaKind::Join && schema(id).kind == SchemaKind::Join) {
      gather(source.schema, wanted, fromElements, candidates);
    } else if ((kind == SchemaKind::Elements) == fromElements) {
      if (const auto found = find(source.schema, wanted))
        candidates.push_back(*found);
    }
  }
}

std::optional<ColumnId> Query::findInArms(SchemaId id, const Column& wanted) {
  Combined combined;
  for (const Schema::Source& arm : schema(id).sources)
    combined.sources.push_back(find(arm.schema, wanted));
  if (std::none_of(combined.sources.begin(), combined.sources.end(), [](auto source) { return source.has_value(); }))
    return std::nullopt;
  return add(id, withSource(wanted, std::move(combined)));
}

ColumnId Query::add(SchemaId id, Column&& column) {
  column.rel = schema(id).rel;
  columns_.add(std::move(column));
  const auto added = static_cast<ColumnId>(columns_.size() - 1);
  enter(id, added);
  return added;
}

void Query::enter(SchemaId id, ColumnId column) {
  Schema& owner = schema(id);
  owner.positions.insert(keyOfName((*this)[column].name), static_cast<std::uint32_t>(owner.columns.size()));
  owner.columns.push_back(column);
}

}  // namespace inclint::ir
