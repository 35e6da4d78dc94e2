#include "frontend/dbt/invocation/Set.h"

#include <algorithm>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "frontend/basic/Format.h"
#include "frontend/jinja/runtime/Interpreter.h"
#include "frontend/jinja/runtime/Iterables.h"
#include "frontend/jinja/values/Progress.h"

namespace inclint::dbt {
namespace {

using jinja::List;
using jinja::Value;

/// Its members are the keys of a dict.
class Set final : public jinja::Collection {
 public:
  explicit Set(const List& items) : Collection(Value::dict({})) { insert(items); }

  Value items() const override {
    jinja::spendOnItems(size());
    List all;
    for (const jinja::Dict::Entry& entry : members().entries())
      all.push_back(entry.key);
    return Value::list(std::move(all));
  }
  std::size_t size() const override { return members().size(); }

  std::string_view typeName() const override { return "set"; }
  std::string representation() const override {
    const std::string list = jinja::repr(items());
    return size() == 0 ? "set()" : format("{{{}}}", list.substr(1, list.size() - 2));
  }
  bool equals(const Value& other) const override {
    const Set* set = other.as<Set>();
    return set != nullptr && size() == set->size() && isWithin(*set);
  }

  std::optional<Value> operate(jinja::BinaryOperator op, const Value& other, bool /*reversed*/) const override {
    const Set* set = op == jinja::BinaryOperator::Subtract ? other.as<Set>() : nullptr;
    return set != nullptr ? std::optional(makeSet(filtered(*set, false))) : std::nullopt;
  }

  std::optional<Value> callMethod(std::string_view name, jinja::Call& call) override {
    if (name == "add") {
      insert({call.required(0, "element")});
      return Value::none();
    }
    if (name == "discard" || name == "remove") {
      if (name == "remove" && !has(call.required(0, "element")))
        jinja::fail(format("this set has no {}", jinja::repr(call.required(0, "element"))));
      members().erase(call.required(0, "element"));
      return Value::none();
    }
    if (name == "pop" && size() > 0) {
      Value first = members().entries().front().key;
      members().erase(first);
      return first;
    }
    if (name == "update" || name == "union" || name == "copy") {
      Value result = name == "update" ? Value::none() : makeSet(items().asList());
      for (const Value& other : call.positional)
        (name == "update" ? this : result.as<Set>())->insert(call.interpreter.elements(other));
      return result;
    }
    if (name == "intersection" || name == "difference") {
      Value result = makeSet(items().asList());
      for (const Value& other : call.positional)
        result = makeSet(result.as<Set>()->filtered(Set(call.interpreter.elements(other)), name == "intersection"));
      return result;
    }
    if (name != "issubset" && name != "issuperset" && name != "isdisjoint" && name != "symmetric_difference")
      return std::nullopt;
    const Set other(call.interpreter.elements(call.required(0, "other")));
    if (name == "symmetric_difference") {
      Value result = makeSet(filtered(other, false));
      result.as<Set>()->insert(other.filtered(*this, false));
      return result;
    }
    if (name == "isdisjoint")
      return Value::boolean(filtered(other, true).empty());
    return Value::boolean(name == "issubset" ? isWithin(other) : other.isWithin(*this));
  }

 private:
  jinja::Dict& members() const { return contents().asDict(); }
  bool has(const Value& item) const { return members().find(item) != nullptr; }
  bool isWithin(const Set& other) const { return filtered(other, false).empty(); }

  void insert(const List& added) {
    jinja::spendOnItems(added.size());
    for (const Value& item : added) {
      if (item.as<Set>() != nullptr)
        jinja::fail("a set cannot hold a set");
      jinja::rejectCycle(contents(), item);
      members().set(item, Value::none());
    }
  }

  /// The members that the other set has, or those that it lacks.
  List filtered(const Set& other, bool shared) const {
    List kept = items().asList();
    std::erase_if(kept, [&](const Value& item) { return other.has(item) != shared; });
    return kept;
  }
};

}  // namespace

Value makeSet(const List& items) {
  return Value::make<Set>(items);
}

}  // namespace inclint::dbt
