#pragma once

#include <optional>
#include <string_view>

#include "frontend/basic/Symbol.h"
#include "frontend/jinja/runtime/Interpreter.h"

/// What operations on unknown values give.
namespace inclint::jinja {

bool hasHole(const Value& value);
/// The unknown that a value is, or that a string with holes stands for.
std::optional<Unknown> unknownIn(Interpreter& interpreter, const Value& value);
/// Throws `NeedsKnown` for an unknown or a string with holes.
const Value& known(const Value& value);
Value deriveUnknown(SymbolTable& symbols, Symbol base, std::string_view operation, const List& operands,
                    Unknown::Type type);
/// What Python would compute and inclint does not. Throw it as `NeedsKnown`, or derive a value from it.
Unknown uncomputed(SymbolTable& symbols, std::string_view name, std::string_view reason);
/// Whether Python's type of that name has such a method, for one that inclint lacks.
bool isUncomputedMethod(std::string_view type, std::string_view name);
/// The positional arguments of a call, then the names and values of the others, to tell one call from another.
List argumentsOf(const Call& call);

/// The same unknown time, with one more step.
Value withStep(Interpreter& interpreter, Unknown time, SymbolStep step, Unknown::Type type);
/// The answer to a query, with a default standing in for none. Nothing for other unknowns.
std::optional<Value> withFallback(Interpreter& interpreter, Unknown answer);

Value attributeOfUnknown(Interpreter& interpreter, Unknown base, std::string_view name);
Value itemOfUnknown(Interpreter& interpreter, Unknown base, const Value& key);
Value sliceOfUnknown(Interpreter& interpreter, Unknown base, const List& bounds);
Value methodOfUnknown(Unknown base, std::string_view name, Call& call);
Value filterOfUnknown(Unknown base, std::string_view name, Call& call);

}  // namespace inclint::jinja
