#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "frontend/basic/Span.h"
#include "frontend/sql/FilterClause.h"

/// A query as it is written: no name is resolved and no function has a meaning. Views point into the parsed text.
namespace inclint::sql {

enum class ExprId : std::uint32_t {};
enum class TableId : std::uint32_t {};
enum class WindowId : std::uint32_t {};
enum class QueryId : std::uint32_t {};

struct Identifier {
  std::string_view text;  ///< Without its quotes. It may hold holes.
  bool quoted = false;
};

using Path = std::vector<Identifier>;

/// An entry of a list: `label => value as type desc nulls first`.
struct Argument {
  ExprId value{};
  std::string_view label;
  std::string type;  ///< What follows `as`, in lower case with normal spacing: a type or a name.
  bool descending = false;
  std::optional<bool> nullsFirst;
};

struct NameExpr {
  Path path;
};

struct StarExpr {
  Path qualifier;
};

struct VariableExpr {
  std::string_view name;
};

struct LiteralExpr {
  enum class Kind : std::uint8_t { Null, Boolean, Number, String };

  Kind kind = Kind::Null;
  std::string value;
};

enum class Operator : std::uint8_t {
  Other,
  Lambda,
  Or,  ///< `Or`, `And` and `Concat` take any number of operands.
  And,
  Not,
  Equal,
  NotEqual,
  Less,
  LessOrEqual,
  Greater,
  GreaterOrEqual,
  NullSafeEqual,
  Is,
  In,
  Like,
  Between,
  Bounds,  ///< The `and` of a `between`, which is its right operand.
  Concat,
  Arrow,  ///< Reads a member of a JSON value.
  Add,
  Subtract,
  Multiply,
  Divide,
  Modulo,
  AtTimeZone,
  Sign,  ///< A prefix other than `not`.
};

struct OperatorExpr {
  Operator op = Operator::Other;
  bool negated = false;       ///< `not in`, `is not`
  std::string_view spelling;  ///< Its last token.
  std::vector<ExprId> operands;
};

/// `value::type`, or `type 'value'`.
struct CastExpr {
  ExprId value{};
  std::string type;  ///< In lower case with normal spacing.
  bool isLiteral = false;
};

/// `interval 1 day 2 hours`. With its units inside the string, an interval is a `CastExpr`.
struct IntervalExpr {
  std::vector<ExprId> amounts;
  std::vector<std::string> units;
};

struct Window {
  std::string_view base;
  std::vector<Argument> partition;
  std::vector<Argument> order;
  std::string frame;  ///< In lower case with normal spacing.
};

struct CallExpr {
  Path name;
  std::vector<Argument> arguments;  ///< `from` and `for` separate them as commas do.
  std::vector<Argument> order;
  std::optional<ExprId> limit;
  std::optional<ExprId> filter;
  std::optional<WindowId> over;
  bool distinct = false;
  bool ignoreNulls = false;
};

/// `(a, b)`, `[a, b]` or `{'a': b}`. Round brackets with one entry leave no node.
struct ListExpr {
  char bracket = '(';
  std::vector<Argument> entries;
};

/// `value:a.b`, `(value).a` or `value[index]`.
struct MemberExpr {
  ExprId value{};
  std::string path;  ///< With the sign that starts it.
  std::vector<Argument> index;
};

struct CaseExpr {
  std::optional<ExprId> subject;
  std::vector<ExprId> tests;
  std::vector<ExprId> results;
  std::optional<ExprId> otherwise;
};

struct SubqueryExpr {
  QueryId query{};
};

/// Syntax that the grammar lacks.
struct UnknownExpr {
  std::string text;           ///< In lower case with normal spacing, but for strings.
  std::vector<ExprId> parts;  ///< The expression that it starts with, and its subqueries.
  std::vector<ExprId> words;  ///< Names in it, which may as well be keywords.
};

struct Expr {
  std::variant<NameExpr, StarExpr, VariableExpr, LiteralExpr, OperatorExpr, CastExpr, IntervalExpr, CallExpr, ListExpr,
               MemberExpr, CaseExpr, SubqueryExpr, UnknownExpr>
      node;
  Range range;
};

struct Join {
  enum class Kind : std::uint8_t { Inner, Left, Right, Full, Semi, Anti };

  Kind kind = Kind::Inner;
  bool natural = false;
  TableId table{};
  std::optional<ExprId> on;
  std::vector<Identifier> columns;  ///< `using`
  Range range;
};

struct NamedTable {
  Path path;
  Range range;
};
struct FunctionTable {
  ExprId call{};
};
struct DerivedTable {
  QueryId query{};
};
/// The first entry only gives the leftmost table.
struct JoinedTables {
  std::vector<Join> joins;
};
/// A table with syntax that the grammar lacks, such as `pivot`.
struct UnknownTable {
  std::string text;
  std::optional<TableId> input;
};

struct Table {
  std::variant<NamedTable, FunctionTable, DerivedTable, JoinedTables, UnknownTable> node;
  Range range;
  std::optional<Identifier> alias;
  Range aliasRange;
  std::vector<Identifier> columns;
  std::optional<Identifier> offset;  ///< `with offset`
  bool lateral = false;
  bool sampled = false;
};

/// One column named by `except`, `replace` or `rename` after a `*`.
struct StarChange {
  enum class Kind : std::uint8_t { Except, Replace, Rename, Unknown };

  Kind kind = Kind::Unknown;
  std::string column;  ///< In lower case, as is `newName`.
  std::string newName;
  ExprId value{};  ///< For `Replace`.
};

struct Item {
  ExprId value{};
  std::vector<Identifier> aliases;  ///< Several for a function that makes several columns.
  bool hasAs = false;
  std::vector<StarChange> changes;
  Range range;
};

struct Select {
  bool distinct = false;
  std::vector<Argument> distinctOn;
  std::optional<ExprId> top;
  std::vector<Item> items;
  std::optional<TableId> from;
  /// The conditions of each clause. A hole that stands for joins or clauses is one of `where`.
  std::vector<ExprId> where;
  std::vector<ExprId> having;
  std::vector<ExprId> qualify;
  std::vector<Argument> groupBy;
  std::vector<std::pair<Identifier, WindowId>> windows;
};

struct Rows {
  std::vector<ExprId> rows;
};

/// A hole for a whole query, or a query that the grammar lacks.
struct UnknownQuery {
  std::string text;
  std::vector<QueryId> parts;
};

struct SetOperator {
  enum class Kind : std::uint8_t { Union, Intersect, Except };

  Kind kind = Kind::Union;
  bool all = false;
  bool byName = false;

  bool operator==(const SetOperator&) const = default;
};

struct Arm {
  std::variant<Select, QueryId, Rows, UnknownQuery> node;
  Range range;
  SetOperator joinedBy;  ///< To the arms before it.
};

struct Cte {
  Identifier name;
  std::vector<Identifier> columns;
  QueryId query{};
};

struct Query {
  std::vector<Cte> ctes;
  bool recursive = false;
  std::optional<Identifier> gap;  ///< A hole before or among the CTEs, which may define more.
  std::vector<Arm> arms;
  std::vector<Argument> order;
  std::optional<ExprId> limit;
  Range range;
};

struct Tree {
  const Expr& operator[](ExprId id) const { return exprs[static_cast<std::size_t>(id)]; }
  const Table& operator[](TableId id) const { return tables[static_cast<std::size_t>(id)]; }
  const Window& operator[](WindowId id) const { return windows[static_cast<std::size_t>(id)]; }
  const Query& operator[](QueryId id) const { return queries[static_cast<std::size_t>(id)]; }

  std::vector<Expr> exprs;
  std::vector<Table> tables;
  std::vector<Window> windows;
  std::vector<Query> queries;
  std::vector<FilterClause> filterClauses;
};

}  // namespace inclint::sql
