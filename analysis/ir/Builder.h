#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analysis/ir/Query.h"

namespace inclint::ir {

/// Thrown when a query passes one of the limits. It does not leave Bind.cpp.
struct LimitPassed {
  std::string message;
  Range range;
};

/// Adds to a `Query`, and keeps its size and depth within the limits, so that later walks may recurse.
class Builder {
 public:
  using Node = decltype(Scalar::node);

  template <typename Id>
  const auto& operator[](Id id) const {
    return query_[id];
  }
  /// The node of an expression, if it is of that kind.
  template <typename Kind>
  const Kind* as(ScalarId id) const {
    return std::get_if<Kind>(&query_[id].node);
  }
  const Call* asCall(ScalarId id, Function function) const;

  ScalarId add(Node node, Range range);
  ScalarId text(std::string value, Range range) { return add(Literal{Type::Text, std::move(value)}, range); }
  ScalarId number(std::string value, Range range) { return add(Literal{Type::Number, std::move(value)}, range); }
  /// Adds an operator or a function of the IR itself. It flattens `And`, `Or` and `Concat`, and folds integers.
  ScalarId apply(Function function, std::vector<ScalarId> arguments, Range range);
  /// `arguments` with each call of `function` replaced by its own arguments.
  std::vector<ScalarId> flattened(Function function, const std::vector<ScalarId>& arguments) const;
  std::optional<std::int64_t> integer(ScalarId id) const;
  bool hasAggregate(ScalarId id) const { return traitsOf(id).hasAggregate; }
  bool hasWindow(ScalarId id) const { return traitsOf(id).hasWindow; }

  /// A schema comes before its relation, so that names can be bound against it first.
  SchemaId addSchema(SchemaKind kind);
  /// `schema` is a new one, or that of the input.
  RelId add(Rel rel, SchemaId schema);
  /// Adds a relation whose columns are all unknown.
  RelId addOpen(Rel rel, SchemaKind kind);
  /// Makes `rel` the maker of the schema's columns, unless they have one.
  void attach(SchemaId schema, RelId rel);
  RelId relOf(SchemaId schema) const { return query_.schema(schema).rel; }
  SchemaId schemaOf(RelId rel) const { return query_.schemaOf(rel); }

  ColumnId declare(SchemaId schema, Column column);
  /// Makes a column of one side of a join an output of the join itself.
  void share(SchemaId schema, ColumnId column);
  void addRest(SchemaId schema, Rest rest);
  void addSource(SchemaId schema, SchemaId source, std::vector<std::string> except = {});
  /// A column that belongs to no schema, for a name that nothing has.
  ColumnId addUnresolved(Column column, RelId near);

  std::vector<Output> outputs(SchemaId schema);
  std::optional<ColumnId> find(SchemaId schema, const Column& wanted);
  /// A column that the schema is known to have, because it is an output or the query has named it already.
  std::optional<ColumnId> known(SchemaId schema, const std::string& name) const {
    return query_.existing(schema, name, true);
  }

  Query finish(RelId root, std::vector<sql::FilterClause> filterClauses = {});

 private:
  struct Traits {
    std::uint32_t depth = 1;
    bool hasAggregate = false;
    bool hasWindow = false;
  };

  const Traits& traitsOf(ScalarId id) const { return traits_[static_cast<std::size_t>(id)]; }
  std::optional<ScalarId> fold(Function function, const std::vector<ScalarId>& arguments, Range range);
  void spend(std::size_t nodes, Range range);

  Query query_;
  std::vector<Traits> traits_;
  std::vector<std::uint32_t> relDepths_;
  std::size_t spent_ = 0;
};

}  // namespace inclint::ir
