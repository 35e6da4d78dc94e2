#include "tools/verify/rows/Solver.h"

#include <algorithm>
#include <deque>
#include <set>

#include "analysis/facts/schema/Names.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"
#include "tools/verify/rows/Variables.h"
#include "tools/verify/translate/Types.h"

namespace inclint::verify {
namespace {

using Op = Expr::Op;

/// The relations under one use of a CTE.
struct Scope {
  Scope* outer = nullptr;
  std::map<RelId, std::size_t> rows;
  std::map<RelId, Scope*> uses;
  std::set<RelId> visited;
};

/// The cell that an expression passes on, or a constant.
struct Value {
  std::optional<std::size_t> row;
  KeyPart part;
  Cell cell;
  std::string constant;
};

struct Row : PatternRow {
  std::vector<std::size_t> sides;  ///< The optional sides of outer joins that it lies in, outermost first.
  bool folded = false;             ///< Its table's rows are grouped or deduplicated before they are joined.
  bool multiplies = true;          ///< False in a subquery, whose rows do not add to those of the result.
  RowKey ordered;                  ///< What it is joined by with `<` or `>`.
};

std::string negated(const std::string& sign) {
  constexpr std::pair<const char*, const char*> kOpposites[] = {
      {"<", ">="}, {"<=", ">"}, {">", "<="}, {">=", "<"}, {"<>", "="}};
  const auto* found = std::ranges::find_if(kOpposites, [&](const auto& each) { return sign == each.first; });
  return found != std::end(kOpposites) ? found->second : "<>";
}

class Solver {
 public:
  Solver(const Program& program, const Inputs& inputs, Route& route)
      : program_(program), algebra_(program.algebra), inputs_(inputs), route_(route) {}

  Pattern solve(bool incremental) {
    Scope& scope = scopes_.emplace_back();
    visit(incremental ? program_.incremental : program_.full, scope, true);
    // Asking for the value of a key steers it into a branch that gives one.
    filters_ = false;
    for (const std::size_t position : program_.key) {
      const StoredColumn& column = algebra_.stored[position];
      for (const ExprId part : algebra_.exprsBehind({incremental ? *column.incremental : column.full})) {
        if (algebra_[part].op == Op::Case && algebra_[part].size() % 2 == 0 && homes_.contains(part))
          valueOf(part, *homes_[part]);
      }
    }
    return finish();
  }

 private:
  void visit(RelId id, Scope& scope, bool drives) {
    const Rel& rel = algebra_[id];
    if (!scope.visited.insert(id).second)
      return;
    if (++steps_ > limits::kVerifiedNodes)
      throw Unsupported{format("its CTEs are reused past the limit of {} relations", limits::kVerifiedNodes)};
    const std::size_t first = rows_.size();
    switch (rel.kind) {
      case Rel::Kind::Input: scope.rows[id] = addRow(rel.input, drives); break;
      case Rel::Kind::Stored:
      case Rel::Kind::Rows: break;
      case Rel::Kind::Use:
        visit(rel.inputs.front(), *(scope.uses[id] = &scopes_.emplace_back(Scope{&scope})), drives);
        break;
      case Rel::Kind::SetOp: visit(rel.inputs[armOf(id)], scope, drives); break;
      case Rel::Kind::Join: visitJoin(rel, scope, drives); return;
      case Rel::Kind::Select:
        if (!rel.inputs.empty())
          visit(rel.inputs.front(), scope, drives);
        break;
    }
    require(rel, scope, first);
    for (const ColumnId column : rel.kind == Rel::Kind::Select ? rel.columns : std::vector<ColumnId>()) {
      for (const ExprId part : algebra_.exprsIn(algebra_[column].values)) {
        homes_.emplace(part, &scope);
        if (algebra_[part].op == Op::Subquery)
          optionally([&] { visit(algebra_[part].rel, scope, false); });
      }
    }
    const bool folds = rel.grouped || rel.distinct || rel.limit || std::ranges::any_of(rel.folds, [&](ExprId fold) {
                         return algebra_[fold].text == "row_number" || algebra_[fold].text.ends_with("rank");
                       });
    for (std::size_t row = first; folds && row < rows_.size(); ++row)
      rows_[row].folded = true;
  }

  void visitJoin(const Rel& rel, Scope& scope, bool drives) {
    using enum ir::Join::Kind;
    const std::size_t first = rows_.size();
    const bool swaps = rel.join == Right;
    const RelId kept = rel.inputs[swaps ? 1 : 0];
    visit(kept, scope, drives);
    const auto joinOther = [&] {
      visit(rel.inputs[swaps ? 0 : 1], scope, drives && !algebra_[kept].uses.input);
      require(rel, scope, first);
    };
    if (rel.join == Inner || rel.join == Full)
      joinOther();
    else if (rel.join == Semi)
      inSubquery(joinOther);
    else if (rel.join != Anti)
      optionally(joinOther);
  }

  template <typename Work>
  void optionally(const Work& work) {
    sides_.push_back(sideCount_++);
    work();
    sides_.pop_back();
  }

  template <typename Work>
  void inSubquery(const Work& work) {
    const bool before = std::exchange(multiplies_, false);
    work();
    multiplies_ = before;
  }

  std::size_t armOf(RelId id) {
    const Rel& rel = algebra_[id];
    if (const auto known = route_.arms.find(id); known != route_.arms.end())
      return known->second;
    std::vector<std::size_t>& visits = route_.visits[id];
    visits.resize(rel.inputs.size());
    std::optional<std::size_t> best;
    for (std::size_t arm = 0; arm < visits.size() && rel.setOperator == "union"; ++arm) {
      if (algebra_[rel.inputs[arm]].uses.input && (!best || visits[arm] < visits[*best]))
        best = arm;
    }
    route_.isNew = (visits[best.value_or(0)]++ == 0) || route_.isNew;
    return route_.arms[id] = best.value_or(0);
  }

  std::size_t addRow(InputId input, bool drives) {
    Row row{{.input = input, .drives = drives, .optional = !sides_.empty()}, sides_, false, multiplies_};
    for (const FieldId field : algebra_[input].fields)
      row.cells[field] = variables_.add({.variation = inputs_[field].variation});
    rows_.push_back(std::move(row));
    return rows_.size() - 1;
  }

  /// Solves a relation's conditions. Of two rows that they join, the one that is looked up is unique by what joins it.
  void require(const Rel& rel, Scope& scope, std::size_t firstRow) {
    const std::size_t before = joins_.size();
    for (const ExprId test : rel.conditions())
      want(test, true, scope);
    std::map<std::size_t, RowKey> keys;
    for (auto [left, right] : std::vector(joins_.begin() + static_cast<std::ptrdiff_t>(before), joins_.end())) {
      if (*left.row > *right.row)
        std::swap(left, right);
      const bool isCorrelated = *left.row < firstRow;
      const bool lookupLeads = rel.join == ir::Join::Kind::Inner && inputs_[rows_[*right.row].input].watched &&
                               !inputs_[rows_[*left.row].input].watched && !isCorrelated;
      const Value& lookup = lookupLeads ? left : right;
      if (!rows_[*lookup.row].folded && rows_[*right.row].multiplies && !(isCorrelated && rel.grouped))
        keys[*lookup.row].push_back(lookup.part);
    }
    joins_.resize(before);
    for (auto& [row, key] : keys)
      rows_[row].keys.push_back(std::move(key));
  }

  void want(ExprId id, bool truth, Scope& scope) {
    const Expr& expr = algebra_[id];
    if (++steps_ > limits::kVerifiedNodes)
      return;
    switch (expr.op) {
      case Op::And:
      case Op::Or:
        if (truth != (expr.op == Op::And))
          return want(choose(expr), truth, scope);
        for (const Expr::Argument& argument : expr.arguments)
          want(argument.value, truth, scope);
        return;
      case Op::Not: return want(expr[0], !truth, scope);
      case Op::Compare: return compare(truth ? expr.text : negated(expr.text), expr[0], expr[1], scope);
      case Op::In:
        for (std::size_t index = 1; index < (truth ? 2 : expr.size()); ++index)
          compare(truth ? "=" : "<>", expr[0], expr[truth ? 1 + route_.alternative % (expr.size() - 1) : index], scope);
        route_.metChoice = route_.metChoice || (truth && expr.size() > 2);
        return;
      case Op::IsNull: return wantNull(expr[0], truth, scope);
      case Op::Like: return truth ? wantLike(expr, scope) : void();
      case Op::Exists:
      case Op::InQuery:
        if (truth) {
          inSubquery([&] { visit(expr.rel, scope, false); });
          for (std::size_t index = 0; index < expr.size() / 2; ++index)
            compare("=", expr[index], expr[index + expr.size() / 2], scope);
        }
        return;
      case Op::Case: {
        const std::string wanted = truth ? "true" : "false";
        return want(enterBranch(expr, scope, &wanted), truth, scope);
      }
      case Op::Cast:
      case Op::Choice:
      case Op::StandIn:
      case Op::Aggregate: return expr.size() > 0 ? want(expr[0], truth, scope) : void();
      default: break;
    }
    if (const auto [source, inner] = behind(id, scope); source)
      return want(*source, truth, *inner);
    if (const std::optional<Value> value = valueOf(id, scope); value && value->row)
      constrain("=", *value, truth ? "true" : "false");
  }

  /// A row is to pass by being recent, if it can, and by being NULL only if it must.
  ExprId choose(const Expr& any) {
    std::vector<ExprId> sides;
    for (const Expr::Argument& argument : any.arguments)
      sides.push_back(argument.value);
    std::ranges::stable_sort(sides, {}, [&](ExprId side) {
      return algebra_[side].op == Op::IsNull ? 2 : algebra_[side].uses.run() ? 0 : 1;
    });
    route_.metChoice = true;
    return sides[route_.alternative % sides.size()];
  }

  void wantNull(ExprId id, bool truth, Scope& scope) {
    const std::optional<Value> value = valueOf(id, scope);
    if (!truth || !value || !value->row)
      return;
    const std::vector<std::size_t>& sides = rows_[*value->row].sides;
    if (sides.size() > sides_.size())
      unmatched_.insert(sides[sides_.size()]);
    else if (!inputs_[value->part.field].notNull)
      variables_[value->cell].isNull = true;
  }

  void wantLike(const Expr& test, Scope& scope) {
    const std::optional<Value> value = valueOf(test[0], scope);
    const std::string& pattern = algebra_[test[1]].text;
    const std::size_t any = pattern.find('%');
    if (!value || !value->row)
      return;
    if (any == std::string::npos)
      return constrain("=", *value, pattern);
    variables_[value->cell].prefix = pattern.substr(0, any);
    variables_[value->cell].suffix = replaceAll(pattern.substr(any), "%", "");
  }

  void compare(std::string sign, ExprId leftId, ExprId rightId, Scope& scope) {
    const auto literal = [&](ExprId id) { return algebra_[id].op == Op::Literal ? &algebra_[id].text : nullptr; };
    const bool equals = sign == "=" || sign.starts_with("is");
    std::optional<Value> left = valueOf(leftId, scope, equals ? literal(rightId) : nullptr);
    std::optional<Value> right = valueOf(rightId, scope, equals ? literal(leftId) : nullptr);
    if (left && right && !left->row) {
      std::swap(left, right);
      sign = sign == "<>" ? sign : replaceAll(replaceAll(replaceAll(sign, "<", "!"), ">", "<"), "!", ">");
    }
    if (!left || !right || !left->row)
      return;
    if (!right->row)
      return constrain(equals ? "=" : sign, *left, right->constant);
    if (equals && left->row != right->row)
      joins_.emplace_back(*left, *right);
    if (!equals && left->row != right->row) {
      const Value& later = left->row > right->row ? *left : *right;
      rows_[*later.row].ordered.push_back(later.part);
    }
    if (sign.front() == '>')
      std::swap(left, right);
    const bool apart = sign.size() == 1 ? !equals : sign == "<>";
    if (!algebra_[left->part.field].holdsTime() && !algebra_[right->part.field].holdsTime())
      variables_.unify({left->cell.variable, left->cell.delta + (apart ? 1 : 0)}, right->cell);
    else if (apart && algebra_[leftId].op != Op::Shift && algebra_[rightId].op != Op::Shift)
      separate(*left, *right);
  }

  /// All times of an event are equal unless one must be before another. The one that the model follows stays.
  void separate(const Value& earlier, const Value& later) {
    if (!inputs_[later.part.field].watched && later.row != earlier.row && !rows_[*later.row].drives)
      variables_[later.cell].offset = std::chrono::days(3653);
    else if (!inputs_[earlier.part.field].watched)
      variables_[earlier.cell].offset = -std::chrono::days(1);
    else
      variables_[later.cell].offset = inputs_[later.part.field].watched ? Duration() : Duration(std::chrono::days(1));
  }

  void constrain(const std::string& sign, const Value& value, const std::string& constant) {
    Variable& variable = variables_[value.cell];
    const std::optional<double> number = numberOf({.op = Op::Literal, .text = constant});
    if (algebra_[value.part.field].holdsTime()) {
      if (sign == "=" && !inputs_[value.part.field].watched && algebra_[value.part.field].code.empty() &&
          parseInstant(constant))
        variable.pin = constant;
      return;
    }
    // A test of the sign picks a kind of row. Any other bound may be a year or a block, which later rows all pass.
    const bool rises = inputs_[value.part.field].watched || names::isIdentifier(algebra_[value.part.field].name());
    const bool canFail = sign == "=" || sign == "<>" || (number == 0 && !rises);
    variable.filtered = variable.filtered || (filters_ && sides_.empty() && canFail);
    if (sign == "=")
      variable.pin = variable.pin.value_or(constant);
    else if (sign == "<>")
      variable.avoided.push_back(constant);
    else if (number && sign.front() == '>')
      variable.above = std::max(variable.above, number);
    else if (number)
      variable.below = std::min(variable.below.value_or(*number), *number);
  }

  /// Makes a `case` take a branch, and gives its result: one that is `wanted`, or else one that is not a constant.
  ExprId enterBranch(const Expr& choice, Scope& scope, const std::string* wanted) {
    const auto merit = [&](std::size_t position) {
      const Expr& result = algebra_[choice[position]];
      if (result.op == Op::Literal)
        return wanted == nullptr ? 1 : result.text == *wanted ? 3 : 0;
      return result.op == Op::Null ? 0 : 2;
    };
    std::size_t best = std::min<std::size_t>(1, choice.size() - 1);
    for (std::size_t position = best; position < choice.size(); ++position) {
      if (choice.arguments[position].takes == Expr::Takes::Shared && merit(position) > merit(best))
        best = position;
    }
    const bool before = std::exchange(filters_, filters_ && wanted != nullptr);
    for (std::size_t test = 0; test < best; test += 2)
      want(choice[test], test + 1 == best, scope);
    filters_ = before;
    return choice[best];
  }

  /// What a column is computed by, and where that is evaluated.
  std::pair<std::optional<ExprId>, Scope*> behind(ExprId id, Scope& scope) {
    if (algebra_[id].op != Op::Column || algebra_[algebra_[id].column].values.empty())
      return {};
    const Column& column = algebra_[algebra_[id].column];
    Scope* home = homeOf(column.rel, scope);
    if (home == nullptr)
      return {};
    const Rel::Kind kind = algebra_[column.rel].kind;
    return {column.values[kind == Rel::Kind::SetOp ? armOf(column.rel) : 0],
            kind == Rel::Kind::Use ? home->uses[column.rel] : home};
  }

  static Scope* homeOf(RelId rel, Scope& scope) {
    Scope* home = &scope;
    while (home != nullptr && !home->visited.contains(rel))
      home = home->outer;
    return home;
  }

  std::optional<Value> valueOf(ExprId id, Scope& scope, const std::string* wanted = nullptr) {
    const Expr& expr = algebra_[id];
    switch (expr.op) {
      case Op::Literal: return Value{.constant = expr.text};
      case Op::Parameter: return isTime(expr.type) ? std::nullopt : std::optional(Value{.constant = "1"});
      case Op::Column: break;
      case Op::Case: return valueOf(enterBranch(expr, scope, wanted), scope, wanted);
      case Op::Subquery: inSubquery([&] { visit(expr.rel, scope, false); }); [[fallthrough]];
      case Op::Choice:
      case Op::Wrap:
      case Op::StandIn:
      case Op::Decode:
      case Op::Shift: return valueOf(expr[0], scope, wanted);
      case Op::Aggregate:
        return expr.size() > 0 && expr.arguments[0].takes == Expr::Takes::Shared ? valueOf(expr[0], scope, wanted)
                                                                                 : std::nullopt;
      case Op::Cast:
      case Op::Encode:
      case Op::Truncate: {
        std::optional<Value> value = valueOf(expr[0], scope, wanted);
        if (value && (expr.op != Op::Cast || expr.type == Type::Date))
          value->part.grain = std::max(value->part.grain, expr.unit);
        return value && expr.op == Op::Encode && !value->row ? std::nullopt : value;
      }
      case Op::Sum: {
        const std::optional<double> amount = numberOf(algebra_[expr[1]]);
        std::optional<Value> value = amount && std::abs(*amount) <= 100 ? valueOf(expr[0], scope) : std::nullopt;
        if (value)
          value->cell.delta += static_cast<int>(expr.text == "+" ? *amount : -*amount);
        return value && value->row ? value : std::nullopt;
      }
      default:
        if (expr.type == Type::Boolean && wanted != nullptr)
          want(id, *wanted == "true", scope);
        return std::nullopt;
    }
    if (const auto [source, inner] = behind(id, scope); source)
      return valueOf(*source, *inner, wanted);
    const Column& column = algebra_[expr.column];
    const Scope* home = column.field ? homeOf(column.rel, scope) : nullptr;
    if (home == nullptr)
      return std::nullopt;
    const std::size_t row = home->rows.at(column.rel);
    return Value{row, {*column.field}, rows_[row].cells.at(*column.field)};
  }

  /// One row serves two uses of a table unless they ask for different values.
  bool merge(PatternRow& into, const PatternRow& row) {
    Variables merged = variables_;
    if (into.input != row.input || !std::ranges::all_of(row.cells, [&](const auto& cell) {
          return merged.unify(into.cells.at(cell.first), cell.second);
        }))
      return false;
    variables_ = std::move(merged);
    // A table that is read whole and also looked up in has as many rows as the first use allows.
    if (!into.drives)
      into.keys.insert(into.keys.end(), row.keys.begin(), row.keys.end());
    into.drives = into.drives || row.drives;
    into.optional = into.optional && row.optional;
    return true;
  }

  Pattern finish() {
    Pattern pattern;
    for (Row& row : rows_) {
      if (std::ranges::any_of(row.sides, [&](std::size_t side) { return unmatched_.contains(side); }))
        continue;
      // A table that is joined by nothing, such as one of settings, has one row.
      if (row.keys.empty() && !row.drives && !row.folded && row.multiplies && !inputs_[row.input].watched)
        row.keys.push_back(row.ordered);
      if (std::ranges::none_of(pattern.rows, [&](PatternRow& into) { return merge(into, row); }))
        pattern.rows.push_back(row);
    }
    pattern.variables = variables_.all();
    std::map<std::size_t, int> least;
    std::map<InputId, std::size_t> copies;
    for (PatternRow& row : pattern.rows) {
      const std::size_t copy = copies[row.input]++;
      int repeating = 0;
      for (auto& [field, cell] : row.cells) {
        cell = variables_.find(cell);
        const auto [entry, isFirst] = least.try_emplace(cell.variable, cell.delta);
        entry->second = std::min(entry->second, cell.delta);
        Variable& variable = pattern.variables[cell.variable];
        const int band = variable.variation == FieldFacts::Variation::Repeats ? repeating++ : 0;
        if (isFirst) {
          variable.copy = copy;
          variable.band = band;
        }
      }
    }
    for (PatternRow& row : pattern.rows) {
      for (auto& [field, cell] : row.cells) {
        cell.delta -= least[cell.variable];
        pattern.width = std::max(pattern.width, cell.delta + 1);
      }
    }
    return pattern;
  }

  const Program& program_;
  const Algebra& algebra_;
  const Inputs& inputs_;
  Route& route_;
  std::deque<Scope> scopes_;
  std::deque<Row> rows_;
  Variables variables_;
  std::map<ExprId, Scope*> homes_;  ///< Where each part of a select list was first met.
  std::vector<std::pair<Value, Value>> joins_;
  std::vector<std::size_t> sides_;
  std::set<std::size_t> unmatched_;  ///< The optional sides that a condition needs to find no match.
  std::size_t sideCount_ = 0;
  std::size_t steps_ = 0;
  bool multiplies_ = true;
  bool filters_ = true;
};

}  // namespace

Pattern solve(const Program& program, const Inputs& inputs, bool incremental, Route& route) {
  return Solver(program, inputs, route).solve(incremental);
}

}  // namespace inclint::verify
