#include "frontend/jinja/runtime/Operators.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "frontend/basic/Format.h"
#include "frontend/jinja/runtime/Access.h"
#include "frontend/jinja/runtime/Evaluator.h"
#include "frontend/jinja/runtime/Iterables.h"
#include "frontend/jinja/runtime/Markup.h"
#include "frontend/jinja/runtime/Texts.h"
#include "frontend/jinja/runtime/Unknowns.h"
#include "frontend/jinja/values/HugeInteger.h"

namespace inclint::jinja {
namespace {

using Op = BinaryOperator;

std::string_view signOf(Op op) {
  constexpr std::array<std::string_view, 7> kSigns = {"+", "-", "*", "/", "//", "%", "**"};
  return kSigns.at(static_cast<std::size_t>(op));
}

double floatModulo(double left, double right) {
  const double rest = std::fmod(left, right);
  if (rest == 0)
    return std::copysign(0.0, right);
  return (rest < 0) != (right < 0) ? rest + right : rest;
}

double floatResult(Op op, double left, double right) {
  switch (op) {
    case Op::Add: return left + right;
    case Op::Subtract: return left - right;
    case Op::Multiply: return left * right;
    case Op::Divide: return left / right;
    case Op::FloorDivide: return std::copysign(std::round((left - floatModulo(left, right)) / right), left / right);
    case Op::Modulo: return floatModulo(left, right);
    case Op::Power: break;
  }
  return std::pow(left, right);
}

/// The caller has checked that the result fits.
std::int64_t integerResult(Op op, std::int64_t left, std::int64_t right) {
  switch (op) {
    case Op::Add: return left + right;
    case Op::Subtract: return left - right;
    case Op::Multiply: return left * right;
    case Op::Divide:
    case Op::FloorDivide: return (left / right) - (left % right != 0 && (left < 0) != (right < 0) ? 1 : 0);
    case Op::Modulo: {
      const std::int64_t rest = right == -1 ? 0 : left % right;
      return rest != 0 && (rest < 0) != (right < 0) ? rest + right : rest;
    }
    case Op::Power: break;
  }
  if (left >= -1 && left <= 1 && right > 2)
    right = 2 - (right % 2);
  std::int64_t power = 1;
  for (; right > 0; --right)
    power *= left;
  return power;
}

Value hugeResult(Interpreter& interpreter, Op op, const Value& left, const Value& right) {
  spend(kStepsPerException);
  SymbolInfo info{SymbolInfo::Kind::Derived, format("{} {} {}", repr(left), signOf(op), repr(right)),
                  "arithmetic on integers that need more than 64 bits"};
  return Value::unknown(interpreter.host().symbols().intern(std::move(info)), Unknown::Type::Number);
}

Value operateOnNumbers(Interpreter& interpreter, Op op, const Value& left, const Value& right) {
  const bool divides = op == Op::Divide || op == Op::FloorDivide || op == Op::Modulo;
  if ((divides && right.asFloat() == 0) || (op == Op::Power && left.asFloat() == 0 && right.asFloat() < 0))
    fail("division by zero");
  const double estimate = floatResult(op, left.asFloat(), right.asFloat());
  if (!left.isIntegral() || !right.isIntegral() || op == Op::Divide || (op == Op::Power && right.asInt() < 0))
    return Value::real(estimate);
  constexpr double kSafelyInRange = 9.2e18;
  if (std::abs(estimate) < kSafelyInRange || op == Op::Modulo)
    return Value::integer(integerResult(op, left.asInt(), right.asInt()));
  return hugeResult(interpreter, op, left, right);
}

Value sameSequenceKind(const Value& model, List items) {
  return model.kind() == Value::Kind::Tuple ? Value::tuple(std::move(items)) : Value::list(std::move(items));
}

Value repeat(const Value& value, std::int64_t times) {
  const std::size_t size = value.isString() ? value.asString().size() : value.asList().size();
  const auto count =
      size == 0 ? 0 : static_cast<std::size_t>(std::clamp<std::int64_t>(times, 0, limits::kRenderedBytes + 1));
  if (value.isString()) {
    checkSize(size * count);
    std::string bytes = count == 0 ? "" : value.asString();
    while (bytes.size() < size * count)
      bytes.append(bytes, 0, (size * count) - bytes.size());
    return Value::string(Text(std::move(bytes))).withMarkup(value.isMarkup());
  }
  spendOnItems(size * count);
  List items;
  for (std::size_t i = 0; i < count; ++i)
    items.insert(items.end(), value.asList().begin(), value.asList().end());
  return sameSequenceKind(value, std::move(items));
}

std::optional<Value> concatenate(const Value& left, const Value& right) {
  if (left.isString() && right.isString() && (left.isMarkup() || right.isMarkup()))
    return joinValues({escaped(left), escaped(right)}, Text()).withMarkup(true);
  // Only a string can be added to a string, so an unknown beside one is a string.
  if ((left.isString() || right.isString()) && (left.isString() || left.isUnknown()) &&
      (right.isString() || right.isUnknown())) {
    Text text = toText(left);
    appendText(text, right.isString() ? right.asText() : toText(right));
    return Value::string(std::move(text));
  }
  if (!left.isSequence() || left.kind() != right.kind())
    return std::nullopt;
  List items = left.asList();
  items.insert(items.end(), right.asList().begin(), right.asList().end());
  return sameSequenceKind(left, std::move(items));
}

Value operateOnUnknown(Interpreter& interpreter, Op op, const Value& left, const Value& right) {
  if (auto shifted = interpreter.host().library().shiftUnknownTime(interpreter, op, left, right))
    return *shifted;
  const Unknown base = left.isUnknown() ? left.asUnknown() : right.asUnknown();
  const Value& other = left.isUnknown() ? right : left;
  Unknown::Type type = Unknown::Type::Any;
  if (other.isSequence())
    type = Unknown::Type::List;
  else if (other.isNumber() && base.type != Unknown::Type::String && base.type != Unknown::Type::List)
    type = Unknown::Type::Number;
  return interpreter.derive(base, signOf(op), {left, right}, type);
}

std::optional<Value> operateOnOthers(Interpreter& interpreter, Op op, const Value& left, const Value& right) {
  if (auto joined = op == Op::Add ? concatenate(left, right) : std::nullopt)
    return joined;
  if (op == Op::Modulo && left.isMarkup())
    return interpreter.host()
        .library()
        .percentFormat(interpreter, left.asText(), escapedArgument(right))
        .withMarkup(true);
  if (op == Op::Modulo && left.isString())
    return interpreter.host().library().percentFormat(interpreter, left.asText(), right);
  if (left.isUnknown() || right.isUnknown())
    return operateOnUnknown(interpreter, op, left, right);
  if ((left.isNumber() || isHugeInteger(left)) && (right.isNumber() || isHugeInteger(right)))
    return hugeResult(interpreter, op, left, right);
  if (op == Op::Multiply && right.isIntegral() && (left.isString() || left.isSequence()))
    return repeat(left, right.asInt());
  if (op == Op::Multiply && left.isIntegral() && (right.isString() || right.isSequence()))
    return repeat(right, left.asInt());
  if (auto result = left.isObject() ? left.asObject().operate(op, right, false) : std::nullopt)
    return result;
  return right.isObject() ? right.asObject().operate(op, left, true) : std::nullopt;
}

void rejectUndefined(const Value& left, const Value& right) {
  if (left.isUndefined() || right.isUndefined())
    fail(std::string((left.isUndefined() ? left : right).problem()));
}

int orderAtDepth(const Value& left, const Value& right, std::size_t depth) {
  checkValueDepth(depth);
  spend(1);
  const auto sign = [](const auto& a, const auto& b) { return static_cast<int>(a > b) - static_cast<int>(a < b); };
  known(left);
  known(right);
  if (left.isNumber() && right.isNumber())
    return left.isIntegral() && right.isIntegral() ? sign(left.asInt(), right.asInt())
                                                   : sign(left.asFloat(), right.asFloat());
  if (left.isString() && right.isString())
    return left.asString().compare(right.asString());
  if (left.isSequence() && left.kind() == right.kind()) {
    const List& a = left.asList();
    const List& b = right.asList();
    const auto [first, second] = std::mismatch(a.begin(), a.end(), b.begin(), b.end(), equal);
    return first != a.end() && second != b.end() ? orderAtDepth(*first, *second, depth + 1) : sign(a.size(), b.size());
  }
  if (const auto result = left.isObject() ? left.asObject().compare(right) : std::nullopt)
    return *result;
  if (const auto result = right.isObject() ? right.asObject().compare(left) : std::nullopt)
    return -*result;
  rejectUndefined(left, right);
  fail(format("{} cannot be compared with {}", aValueOfType(left), aValueOfType(right)));
}

/// Whether the known text before the first hole, or after the last, rules out that `pattern` spells `text`.
bool cannotSpell(const Value& pattern, const Value& text) {
  if (!pattern.isString())
    return false;
  if (!text.isString())
    return !text.isUnknown() && !text.isObject();
  if (hasHole(text))
    return false;
  const std::string_view bytes = pattern.asString();
  const Hole first = findHole(bytes).value_or(Hole{});
  std::size_t end = first.end;
  while (const auto next = findHole(bytes, end))
    end = next->end;
  return !text.asString().starts_with(bytes.substr(0, first.begin)) || !text.asString().ends_with(bytes.substr(end));
}

Value equality(Interpreter& interpreter, const Value& left, const Value& right, std::size_t depth = 0);

Value sequenceEquality(Interpreter& interpreter, const List& left, const List& right, std::size_t depth) {
  Value result = Value::boolean(left.size() == right.size());
  for (std::size_t i = 0; i < left.size() && (result.isUnknown() || result.asBool()); ++i) {
    const Value match = equality(interpreter, left[i], right[i], depth + 1);
    result = result.isUnknown()
                 ? evaluatorOf(interpreter).conditions().junction(result.asUnknown(), false, match, match)
                 : match;
  }
  return result;
}

Value equality(Interpreter& interpreter, const Value& left, const Value& right, std::size_t depth) {
  checkValueDepth(depth);
  if (equal(left, right))
    return Value::boolean(true);
  if (left.isSequence() && left.kind() == right.kind())
    return sequenceEquality(interpreter, left.asList(), right.asList(), depth);
  Conditions& conditions = evaluatorOf(interpreter).conditions();
  if (const auto unknown = unknownIn(interpreter, left))
    return cannotSpell(left, right) ? Value::boolean(false) : conditions.equality(*unknown, right);
  if (const auto unknown = unknownIn(interpreter, right))
    return cannotSpell(right, left) ? Value::boolean(false) : conditions.equality(*unknown, left);
  return Value::boolean(false);
}

Value anyEqual(Interpreter& interpreter, const Value& needle, const List& items) {
  Value result = Value::boolean(false);
  for (const Value& item : items) {
    Value match = equality(interpreter, needle, item);
    if (match.isBool() && match.asBool())
      return match;
    if (match.isUnknown())
      result = result.isUnknown()
                   ? evaluatorOf(interpreter).conditions().junction(result.asUnknown(), true, match, match)
                   : match;
  }
  return result;
}

/// Takes items up to the first that is equal.
Value searchIterator(Interpreter& interpreter, const Value& needle, Iterator& iterator) {
  try {
    List undecided;
    for (std::optional<Value> item = iterator.next(); item; item = iterator.next()) {
      const Value match = equality(interpreter, needle, *item);
      if (match.isUnknown() || match.asBool())
        undecided.push_back(*item);
      if (match.isBool() && match.asBool())
        break;
    }
    Value found = anyEqual(interpreter, needle, undecided);
    if (found.isUnknown() || undecided.size() > 1)
      iterator.losePosition();
    return found;
  } catch (const NeedsKnown& need) {
    return interpreter.derive(need.unknown, "in", {needle}, Unknown::Type::Boolean);
  }
}

Value containment(Interpreter& interpreter, const Value& needle, const Value& container) {
  if (auto* iterator = container.as<Iterator>())
    return searchIterator(interpreter, needle, *iterator);
  if (container.isSequence())
    return anyEqual(interpreter, needle, container.asList());
  if (container.isDict() && !needle.isUnknown() && !hasHole(needle))
    return Value::boolean(container.asDict().find(needle) != nullptr);
  if (!container.isString() && !container.isUnknown())
    return anyEqual(interpreter, needle, elementsOf(interpreter, container));
  if (container.isString() && !needle.isUnknown()) {
    if (!needle.isString())
      fail(format("only a string can be searched for in a string, not {}", aValueOfType(needle)));
    if (needle.asString().empty() || !findAllOutsideHoles(container.asString(), needle.asString()).empty())
      return Value::boolean(true);
  }
  const auto unknown =
      needle.isUnknown() || hasHole(needle) ? unknownIn(interpreter, needle) : unknownIn(interpreter, container);
  return unknown ? interpreter.derive(*unknown, "in", {needle, container}, Unknown::Type::Boolean)
                 : Value::boolean(false);
}

bool isSetLike(const Value& value) {
  return value.isObject() && (typeName(value) == "set" || typeName(value) == "dict_keys");
}

Unknown uncomputedOnSets(Interpreter& interpreter) {
  return uncomputed(interpreter.host().symbols(), "operator on sets",
                    "inclint does not compute the order of sets, or `-` on the keys of a dict");
}

/// `left < right`. The other three orderings are built on it, so that they share their decisions.
Value isLess(Interpreter& interpreter, const Value& left, const Value& right) {
  std::optional<Unknown> unknown = unknownIn(interpreter, left.isUnknown() || hasHole(left) ? left : right);
  if (isSetLike(left) && isSetLike(right))
    unknown = uncomputedOnSets(interpreter);
  try {
    if (!unknown)
      return Value::boolean(order(left, right) < 0);
  } catch (const NeedsKnown& need) {
    unknown = need.unknown;
  }
  return interpreter.derive(*unknown, "<", {left, right}, Unknown::Type::Boolean);
}

}  // namespace

Value operate(Interpreter& interpreter, Op op, const Value& left, const Value& right) {
  if (left.isNumber() && right.isNumber())
    return operateOnNumbers(interpreter, op, left, right);
  if (auto result = operateOnOthers(interpreter, op, left, right))
    return std::move(*result);
  rejectUndefined(left, right);
  if (op == Op::Subtract && (typeName(left) == "dict_keys" || typeName(right) == "dict_keys"))
    return interpreter.derive(uncomputedOnSets(interpreter), "-", {left, right});
  fail(format("`{}` does not work on {} and {}", signOf(op), aValueOfType(left), aValueOfType(right)));
}

int order(const Value& left, const Value& right) {
  return orderAtDepth(left, right, 0);
}

Value compareValues(Interpreter& interpreter, ast::Comparator op, const Value& left, const Value& right) {
  Conditions& conditions = evaluatorOf(interpreter).conditions();
  switch (op) {
    case ast::Comparator::Equal: return equality(interpreter, left, right);
    case ast::Comparator::NotEqual: return conditions.negation(equality(interpreter, left, right));
    case ast::Comparator::Less: return isLess(interpreter, left, right);
    case ast::Comparator::LessOrEqual: return conditions.negation(isLess(interpreter, right, left));
    case ast::Comparator::Greater: return isLess(interpreter, right, left);
    case ast::Comparator::GreaterOrEqual: return conditions.negation(isLess(interpreter, left, right));
    case ast::Comparator::In: return containment(interpreter, left, right);
    case ast::Comparator::NotIn: break;
  }
  return conditions.negation(containment(interpreter, left, right));
}

}  // namespace inclint::jinja
