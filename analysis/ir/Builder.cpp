#include "analysis/ir/Builder.h"

#include <algorithm>
#include <charconv>

#include "frontend/basic/Format.h"
#include "frontend/basic/Hash.h"
#include "frontend/basic/Limits.h"

namespace inclint::ir {
namespace {

/// Small enough that the product of two cannot overflow.
constexpr std::int64_t kLargestFolded = 2'000'000'000;

Call callOf(Function function) {
  const auto test = [&](const char* name, bool strict) {
    return Call{function, name, {}, Type::Boolean, false, false, strict};
  };
  const auto strict = [&](const char* name, Type type) { return Call{function, name, {}, type, false, false, true}; };
  switch (function) {
    case Function::And: return test("and", false);
    case Function::Or: return test("or", false);
    case Function::Not: return test("not", true);
    case Function::Equal: return test("=", true);
    case Function::NotEqual: return test("<>", true);
    case Function::Less: return test("<", true);
    case Function::LessOrEqual: return test("<=", true);
    case Function::Greater: return test(">", true);
    case Function::GreaterOrEqual: return test(">=", true);
    case Function::NullSafeEqual: return test("<=>", false);
    case Function::IsNull: return test("is null", false);
    case Function::In: return test("in", false);
    case Function::Add: return strict("+", Type::Unknown);
    case Function::Subtract: return strict("-", Type::Unknown);
    case Function::Multiply: return strict("*", Type::Number);
    case Function::Divide: return strict("/", Type::Number);
    case Function::Negate: return strict("-", Type::Number);
    case Function::Concat: return strict("||", Type::Text);
    case Function::Row: return {function, "row", {}, Type::Other};
    case Function::Case: return {function, "case"};
    case Function::Coalesce: return {function, "coalesce"};
    case Function::NullIf: return {function, "nullif"};
    default: return {function};
  }
}

}  // namespace

const Call* Builder::asCall(ScalarId id, Function function) const {
  const auto* call = as<Call>(id);
  return call != nullptr && call->function == function ? call : nullptr;
}

void Builder::spend(std::size_t nodes, Range range) {
  spent_ += nodes;
  if (spent_ + query_.columnCount() > limits::kSqlNodes)
    throw LimitPassed{format("the query has more columns and operands than the limit of {}", limits::kSqlNodes), range};
}

ScalarId Builder::add(Node node, Range range) {
  Scalar& scalar = query_.scalars_.add({std::move(node), range});
  Hash shape;
  shape.add(hashOfNode(scalar));
  if (const auto* reference = std::get_if<ColumnRef>(&scalar.node))
    shape.add(static_cast<std::uint64_t>(reference->column));
  if (const auto* subquery = std::get_if<Subquery>(&scalar.node)) {
    shape.add(static_cast<std::uint64_t>(subquery->rel));
    scalar.hasSubquery = true;
  }

  const auto* call = std::get_if<Call>(&scalar.node);
  Traits traits{1, call != nullptr && call->aggregate, std::holds_alternative<Over>(scalar.node)};
  const std::vector<ScalarId> parts = operands(scalar);
  for (const ScalarId part : parts) {
    shape.add(query_[part].shape);
    scalar.hasSubquery |= query_[part].hasSubquery;
    traits.depth = std::max(traits.depth, traitsOf(part).depth + 1);
    traits.hasAggregate |= traitsOf(part).hasAggregate;
    traits.hasWindow |= traitsOf(part).hasWindow;
  }
  spend(parts.size(), range);
  if (traits.depth > limits::kSqlExpressionDepth)
    throw LimitPassed{format("an expression is deeper than the limit of {}", limits::kSqlExpressionDepth), range};

  scalar.shape = shape.value();
  traits_.push_back(traits);
  return static_cast<ScalarId>(traits_.size() - 1);
}

std::vector<ScalarId> Builder::flattened(Function function, const std::vector<ScalarId>& arguments) const {
  std::vector<ScalarId> result;
  result.reserve(arguments.size());
  for (const ScalarId argument : arguments) {
    const Call* inner = asCall(argument, function);
    if (inner == nullptr || result.size() > limits::kSqlNodes)
      result.push_back(argument);
    else
      result.insert(result.end(), inner->arguments.begin(), inner->arguments.end());
  }
  return result;
}

ScalarId Builder::apply(Function function, std::vector<ScalarId> arguments, Range range) {
  if (const auto folded = fold(function, arguments, range))
    return *folded;
  Call call = callOf(function);
  for (const ScalarId argument : arguments) {
    const auto* inner = as<Call>(argument);
    if (inner != nullptr && inner->type == Type::Interval && call.type == Type::Number)
      call.type = Type::Interval;
    if (inner != nullptr && inner->function == Function::Concat && function == Function::Concat)
      call.strict &= inner->strict;
  }
  const bool flattens = function == Function::And || function == Function::Or || function == Function::Concat;
  call.arguments = flattens ? flattened(function, arguments) : std::move(arguments);
  return add(std::move(call), range);
}

std::optional<std::int64_t> Builder::integer(ScalarId id) const {
  const auto* literal = as<Literal>(id);
  if (literal == nullptr || literal->type != Type::Number || !literal->value)
    return std::nullopt;
  const char* end = literal->value->data() + literal->value->size();
  std::int64_t value = 0;
  const auto parsed = std::from_chars(literal->value->data(), end, value);
  if (parsed.ec != std::errc() || parsed.ptr != end || value > kLargestFolded || value < -kLargestFolded)
    return std::nullopt;
  return value;
}

std::optional<ScalarId> Builder::fold(Function function, const std::vector<ScalarId>& arguments, Range range) {
  if (function == Function::Negate) {
    const auto* literal = as<Literal>(arguments.front());
    if (literal == nullptr || literal->type != Type::Number || !literal->value)
      return std::nullopt;
    return number(literal->value->starts_with('-') ? literal->value->substr(1) : "-" + *literal->value, range);
  }
  if (function != Function::Add && function != Function::Subtract && function != Function::Multiply)
    return std::nullopt;
  const auto left = integer(arguments.front());
  const auto right = integer(arguments.back());
  if (!left || !right)
    return std::nullopt;
  const std::int64_t sum = function == Function::Add ? *left + *right : *left - *right;
  return number(std::to_string(function == Function::Multiply ? *left * *right : sum), range);
}

SchemaId Builder::addSchema(SchemaKind kind) {
  query_.schemas_.add({.kind = kind});
  return static_cast<SchemaId>(query_.schemas_.size() - 1);
}

RelId Builder::add(Rel rel, SchemaId schema) {
  std::uint32_t depth = 1;
  for (const RelId input : inputs(rel))
    depth = std::max(depth, relDepths_[static_cast<std::size_t>(input)] + 1);
  if (depth > limits::kSqlChain)
    throw LimitPassed{format("the query is a longer chain of steps than the limit of {}", limits::kSqlChain),
                      rel.range};

  const auto id = static_cast<RelId>(query_.rels_.size());
  query_.rels_.add(std::move(rel));
  query_.schemaOfRel_.push_back(schema);
  relDepths_.push_back(depth);
  attach(schema, id);
  return id;
}

void Builder::attach(SchemaId schema, RelId rel) {
  Query::Schema& owner = query_.schema(schema);
  if (owner.rel != Query::kNoRel)
    return;
  owner.rel = rel;
  for (const ColumnId column : owner.columns) {
    RelId& maker = query_.columns_[static_cast<std::size_t>(column)].rel;
    maker = maker == Query::kNoRel ? rel : maker;
  }
}

RelId Builder::addOpen(Rel rel, SchemaKind kind) {
  const SchemaId schema = addSchema(kind);
  const RelId id = add(std::move(rel), schema);
  addRest(schema, {id});
  return id;
}

ColumnId Builder::declare(SchemaId schema, Column column) {
  const auto* combined = std::get_if<Combined>(&column.source);
  spend(combined != nullptr ? combined->sources.size() / 4 : 0, column.range);
  const ColumnId id = query_.add(schema, std::move(column));
  Query::Schema& owner = query_.schema(schema);
  owner.outputs.emplace_back(id);
  owner.declared = owner.columns.size();
  return id;
}

void Builder::share(SchemaId schema, ColumnId column) {
  query_.enter(schema, column);
  Query::Schema& owner = query_.schema(schema);
  owner.outputs.emplace_back(column);
  owner.declared = owner.columns.size();
}

void Builder::addRest(SchemaId schema, Rest rest) {
  spend(1 + rest.except.size(), query_[rest.origin].range);
  Query::Schema& owner = query_.schema(schema);
  const auto* last = owner.outputs.empty() ? nullptr : std::get_if<Rest>(&owner.outputs.back());
  // A CTE that is joined to itself would otherwise double its entries at each step.
  if (last == nullptr || last->origin != rest.origin || last->except != rest.except)
    owner.outputs.emplace_back(std::move(rest));
  owner.open = true;
}

void Builder::addSource(SchemaId schema, SchemaId source, std::vector<std::string> except) {
  Query::Schema& owner = query_.schema(schema);
  std::sort(except.begin(), except.end());
  owner.open |= owner.kind == SchemaKind::Join && query_.schema(source).open;
  if (owner.kind != SchemaKind::Derived || query_.schema(source).open)
    owner.sources.push_back({source, std::move(except)});
}

ColumnId Builder::addUnresolved(Column column, RelId near) {
  column.rel = near;
  column.source = Unresolved{};
  query_.columns_.add(std::move(column));
  return static_cast<ColumnId>(query_.columns_.size() - 1);
}

std::vector<Output> Builder::outputs(SchemaId schema) {
  std::vector<Output> result;
  query_.appendOutputs(schema, {}, result);
  return result;
}

std::optional<ColumnId> Builder::find(SchemaId schema, const Column& wanted) {
  spend(0, wanted.range);
  return query_.find(schema, wanted);
}

Query Builder::finish(RelId root, std::vector<sql::FilterClause> filterClauses) {
  query_.filterClauses_ = std::move(filterClauses);
  query_.root_ = root;
  return std::move(query_);
}

}  // namespace inclint::ir
