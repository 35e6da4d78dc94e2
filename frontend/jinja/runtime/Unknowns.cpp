#include "frontend/jinja/runtime/Unknowns.h"

#include <algorithm>
#include <initializer_list>

#include "frontend/basic/Format.h"
#include "frontend/basic/Hash.h"
#include "frontend/jinja/values/Progress.h"

namespace inclint::jinja {
namespace {

using UnknownType = Unknown::Type;

/// Symbols last as long as the project, so they cost more than their time.
constexpr std::size_t kStepsPerSymbol = 100;

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
  return std::find(names.begin(), names.end(), name) != names.end();
}

/// Gives the symbol whose description is that of `base`, changed by `edit`.
template <typename Edit>
Value editSymbol(Interpreter& interpreter, Unknown base, UnknownType type, const Edit& edit) {
  SymbolTable& symbols = interpreter.host().symbols();
  const SymbolInfo* original = symbols.find(base.symbol);
  SymbolInfo info = original != nullptr ? *original : SymbolInfo{.base = base.symbol};
  spend(kStepsPerSymbol + info.steps.size());
  spendOnBytes(info.name.size());
  edit(info);
  return Value::unknown(symbols.intern(std::move(info)), type);
}

Value withColumn(Interpreter& interpreter, Unknown base, const Value& key, UnknownType type) {
  return editSymbol(interpreter, base, type, [&](SymbolInfo& info) { info.column = toString(key); });
}

/// Which row is taken makes no difference to the first, which is all that a query for one value has.
bool isFirstRow(const Value& key) {
  return key.isIntegral() && key.asInt() == 0;
}

std::optional<Value> partOfAnswer(Interpreter& interpreter, Unknown base, const Value& key) {
  const auto as = [&](UnknownType type) { return Value::unknown(base.symbol, type); };
  const std::string_view name = key.isString() ? std::string_view(key.asString()) : std::string_view();
  const bool picksColumn = key.isIntegral() || key.isString();
  switch (base.type) {
    case UnknownType::Result:
      if (name == "table" || name == "data")
        return as(name == "table" ? UnknownType::Table : UnknownType::Rows);
      return std::nullopt;
    case UnknownType::Table:
      if (name == "columns" || name == "rows")
        return as(name == "rows" ? UnknownType::Rows : UnknownType::Columns);
      [[fallthrough]];
    case UnknownType::Rows: return isFirstRow(key) ? std::optional(as(UnknownType::Row)) : std::nullopt;
    case UnknownType::Columns:
      return picksColumn ? std::optional(withColumn(interpreter, base, key, UnknownType::Column)) : std::nullopt;
    case UnknownType::Column: return isFirstRow(key) ? std::optional(as(UnknownType::Any)) : std::nullopt;
    case UnknownType::Row:
      return picksColumn ? std::optional(withColumn(interpreter, base, key, UnknownType::Any)) : std::nullopt;
    default: return std::nullopt;
  }
}

bool isPartOfAnswer(UnknownType type) {
  return type >= UnknownType::Result;
}

UnknownType typeAfter(std::string_view operation) {
  if (isOneOf(operation, {"lower", "upper", "replace", "join", "format", "strftime", "title", "capitalize", "indent",
                          "tojson", "string"}))
    return UnknownType::String;
  if (isOneOf(operation, {"length", "count", "int", "float", "round", "sum", "abs", "year", "month", "day", "hour"}))
    return UnknownType::Number;
  if (isOneOf(operation, {"split", "list", "map", "select", "reject", "selectattr", "rejectattr", "sort", "unique",
                          "batch", "keys", "values", "items"}))
    return UnknownType::List;
  return isOneOf(operation, {"startswith", "endswith", "as_bool"}) ? UnknownType::Boolean : UnknownType::Any;
}

}  // namespace

bool hasHole(const Value& value) {
  if (!value.isString())
    return false;
  spendOnBytes(value.asString().size() / 4);
  return findHole(value.asString()).has_value();
}

std::optional<Unknown> unknownIn(Interpreter& interpreter, const Value& value) {
  if (value.isUnknown())
    return value.asUnknown();
  if (!hasHole(value))
    return std::nullopt;
  const Hole hole = findHole(value.asString()).value_or(Hole{});
  const Unknown first{hole.symbol, UnknownType::String};
  if (hole.end - hole.begin == value.asString().size())
    return first;
  return interpreter.derive(first, "within", {value}, UnknownType::String).asUnknown();
}

const Value& known(const Value& value) {
  if (value.isUnknown())
    throw NeedsKnown{value.asUnknown()};
  if (hasHole(value))
    throw NeedsKnown{{findHole(value.asString()).value_or(Hole{}).symbol, UnknownType::String}};
  return value;  // NOLINT(bugprone-return-const-ref-from-parameter): callers use it within the same expression.
}

Value deriveUnknown(SymbolTable& symbols, Symbol base, std::string_view operation, const List& operands,
                    UnknownType type) {
  constexpr std::size_t kLongestName = 120;
  spend(kStepsPerSymbol);
  std::string name(operation);
  for (const Value& operand : operands) {
    // The text of an object tells more than its repr, which may be no more than the type.
    name.append(" ").append(operand.isObject() ? toString(operand) : repr(operand));
  }
  if (name.size() > kLongestName)
    name = format("{} #{:016x}", operation, Hash().add(name).value());
  const SymbolInfo* origin = symbols.find(base);
  SymbolInfo info{SymbolInfo::Kind::Derived, std::move(name), origin != nullptr ? origin->reason : "", base};
  return Value::unknown(symbols.intern(std::move(info)), type);
}

bool isUncomputedMethod(std::string_view type, std::string_view name) {
  const auto isAmong = [&](std::initializer_list<std::string_view> names) {
    return std::ranges::count(names, name) > 0;
  };
  if (type == "int" || type == "float")
    return isAmong({"is_integer", "as_integer_ratio", "bit_length", "bit_count", "to_bytes", "conjugate", "hex"});
  if (type == "dict_keys")
    return name == "isdisjoint";
  // A class has the methods of its objects, and an object those of its class.
  const bool hasTime = type == "datetime" || type == "datetime class";
  if (hasTime && isAmong({"astimezone", "combine", "dst", "now", "strptime", "time", "timestamp", "timetz", "tzname",
                          "utcfromtimestamp", "utcnow", "utcoffset", "utctimetuple"}))
    return true;
  return (hasTime || type == "date" || type == "date class") &&
         isAmong({"ctime", "fromisocalendar", "fromisoformat", "fromordinal", "fromtimestamp", "isocalendar",
                  "isoformat", "isoweekday", "replace", "timetuple", "today", "toordinal", "weekday"});
}

Unknown uncomputed(SymbolTable& symbols, std::string_view name, std::string_view reason) {
  spend(kStepsPerSymbol);
  return {symbols.intern({SymbolInfo::Kind::Derived, std::string(name), std::string(reason)})};
}

List argumentsOf(const Call& call) {
  List all = call.positional;
  for (const Keyword& keyword : call.keywords) {
    all.push_back(Value::string(keyword.name));
    all.push_back(keyword.value);
  }
  return all;
}

Value withStep(Interpreter& interpreter, Unknown time, SymbolStep step, UnknownType type) {
  return editSymbol(interpreter, time, type, [&](SymbolInfo& info) {
    const bool idle =
        step.kind == SymbolStep::Kind::Shift ? step.amount == 0 : !info.steps.empty() && info.steps.back() == step;
    if (!idle)
      info.steps.push_back(step);
  });
}

std::optional<Value> withFallback(Interpreter& interpreter, Unknown answer) {
  const SymbolInfo* origin = interpreter.host().symbols().find(answer.symbol);
  if (origin == nullptr || origin->kind != SymbolInfo::Kind::Query)
    return std::nullopt;
  return editSymbol(interpreter, answer, answer.type, [](SymbolInfo& info) { info.hasFallback = true; });
}

Value attributeOfUnknown(Interpreter& interpreter, Unknown base, std::string_view name) {
  if (auto part = isPartOfAnswer(base.type) ? partOfAnswer(interpreter, base, Value::string(name)) : std::nullopt)
    return *part;
  return interpreter.derive(base, format(".{}", name), {}, typeAfter(name));
}

Value itemOfUnknown(Interpreter& interpreter, Unknown base, const Value& key) {
  if (auto part = partOfAnswer(interpreter, base, key))
    return *part;
  return key.isString() ? attributeOfUnknown(interpreter, base, key.asString()) : interpreter.derive(base, "[]", {key});
}

Value sliceOfUnknown(Interpreter& interpreter, Unknown base, const List& bounds) {
  constexpr std::int64_t kDateLength = 10;
  constexpr std::int64_t kDateTimeLength = 19;
  const SymbolInfo* info = interpreter.host().symbols().find(base.symbol);
  const bool mayBeTime = base.type == UnknownType::String && info != nullptr &&
                         (info->kind == SymbolInfo::Kind::Query || info->kind == SymbolInfo::Kind::Clock);
  const bool isPrefix = (bounds[0].isNone() || isFirstRow(bounds[0])) && bounds[1].isIntegral() && bounds[2].isNone();
  if (mayBeTime && isPrefix && bounds[1].asInt() == kDateLength)
    return withStep(interpreter, base, {SymbolStep::Kind::Floor, TimeUnit::Day}, UnknownType::String);
  if (mayBeTime && isPrefix && bounds[1].asInt() >= kDateTimeLength)
    return Value::unknown(base.symbol, base.type);
  return interpreter.derive(base, "[:]", bounds, base.type == UnknownType::String ? base.type : UnknownType::Any);
}

Value methodOfUnknown(Unknown base, std::string_view name, Call& call) {
  if (isPartOfAnswer(base.type)) {
    if (name == "values" || name == "values_distinct" || name == "values_without_nulls")
      return Value::unknown(base.symbol, base.type);
    if (auto part = name == "get" ? partOfAnswer(call.interpreter, base, call.required(0, "key")) : std::nullopt)
      return *part;
  } else if (auto time = call.interpreter.host().library().methodOfUnknownTime(base, name, call)) {
    return *time;
  } else if (isOneOf(name, {"strip", "lstrip", "rstrip"}) && call.positional.empty()) {
    return Value::unknown(base.symbol, UnknownType::String);
  }
  return call.interpreter.derive(base, format(".{}()", name), argumentsOf(call), typeAfter(name));
}

Value filterOfUnknown(Unknown base, std::string_view name, Call& call) {
  if (isPartOfAnswer(base.type)) {
    if (name == "list")
      return Value::unknown(base.symbol, base.type);
    if (auto part = name == "first" ? partOfAnswer(call.interpreter, base, Value::integer(0)) : std::nullopt)
      return *part;
    const Value* column = name == "map" && base.type != UnknownType::Column ? call.keyword("attribute") : nullptr;
    if (column != nullptr && (base.type == UnknownType::Table || base.type == UnknownType::Rows))
      return withColumn(call.interpreter, base, *column, UnknownType::Column);
  } else if (name == "string" || (name == "trim" && call.positional.empty())) {
    return Value::unknown(base.symbol, UnknownType::String);
  } else if (name == "int" || name == "float") {
    return Value::unknown(base.symbol, UnknownType::Number);
  }
  return call.interpreter.derive(base, format("|{}", name), argumentsOf(call), typeAfter(name));
}

}  // namespace inclint::jinja
