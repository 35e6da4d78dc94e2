#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "frontend/jinja/Interpreter.h"
#include "frontend/jinja/runtime/Access.h"

/// Jinja's filters, tests and global functions, and the methods of Python's types.
namespace inclint::jinja {

/// A filter, a test or a method. One that meets an unknown it cannot work with throws `NeedsKnown`.
using Builtin = Value (*)(const Value& self, Call& call);
using Builtins = std::unordered_map<std::string_view, Builtin>;

Value applyFilter(std::string_view name, const Value& input, Call& call);
/// Gives a bool or an unknown.
Value applyTest(std::string_view name, const Value& input, Call& call);
/// Null if the value has no such method.
Builtin findMethod(const Value& self, std::string_view name);
std::optional<Value> globalFunction(std::string_view name);

/// What `namespace()` makes. Its contents are a dict.
class Namespace : public Holder {
 public:
  using Holder::Holder;

  std::string_view typeName() const override { return "namespace"; }
  std::string representation() const override;
  Value attribute(Interpreter& interpreter, std::string_view name) override;
};

// The tables behind the functions above.
const Builtins& textFilters();
const Builtins& markupFilters();
const Builtins& scalarFilters();
const Builtins& sequenceFilters();
const Builtins& tests();
const Builtins& stringMethods();
const Builtins& listMethods();
const Builtins& dictMethods();
/// Null if there is none.
Builtin findBuiltin(const Builtins& table, std::string_view name);
/// Null if there is none.
Builtin findFilter(std::string_view name);

// Arguments of one type. None stands for the fallback, and an unknown throws `NeedsKnown`.
std::int64_t integerArgument(const Call& call, std::size_t position, std::string_view name,
                             std::optional<std::int64_t> fallback = std::nullopt);
std::string_view stringArgument(const Call& call, std::size_t position, std::string_view name,
                                std::optional<std::string_view> fallback = std::nullopt);
bool flagArgument(const Call& call, std::size_t position, std::string_view name, bool fallback = false);
/// Python's truth. Throws `NeedsKnown` where `Interpreter::isTrue` would ask the host.
bool knownTruth(Interpreter& interpreter, const Value& value);

/// What `dict(...)` and `update(...)` take: a mapping or a list of pairs, then keywords.
Dict dictFromArguments(Call& call);
/// A stable sort by `keys`, which has one for each item.
List sortedBy(const List& items, const List& keys, bool reverse);

inline Value sizeValue(std::size_t size) {
  return Value::integer(static_cast<std::int64_t>(size));
}

}  // namespace inclint::jinja
