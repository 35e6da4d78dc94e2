#include <algorithm>

#include "frontend/basic/Format.h"
#include "frontend/jinja/library/Library.h"
#include "frontend/jinja/runtime/Evaluator.h"
#include "frontend/jinja/runtime/Iterables.h"
#include "frontend/jinja/runtime/Operators.h"
#include "frontend/jinja/runtime/Unknowns.h"

namespace inclint::jinja {
namespace {

List& listToChange(const Value& self, Call& call, const Value& inserted = {}) {
  evaluatorOf(call.interpreter).beforeChange(self, inserted);
  return self.asList();
}

Dict& dictToChange(const Value& self, Call& call, const Value& inserted = {}) {
  evaluatorOf(call.interpreter).beforeChange(self, inserted);
  return self.asDict();
}

/// A change that depends on an unknown makes the whole container unknown.
template <Builtin Change>
Value orTaint(const Value& self, Call& call) {
  try {
    return Change(self, call);
  } catch (const NeedsKnown& need) {
    spend(kStepsPerException);
    evaluatorOf(call.interpreter).taint(self, need.unknown);
    return Value::none();
  }
}

List::iterator findItem(const Value& self, Call& call, std::size_t from) {
  List& items = self.asList();
  const auto first = items.begin() + static_cast<std::ptrdiff_t>(std::min(from, items.size()));
  return std::find_if(first, items.end(), [&](const Value& item) {
    return known(compareValues(call.interpreter, ast::Comparator::Equal, item, call.required(0, "value"))).asBool();
  });
}

List::iterator findExistingItem(const Value& self, Call& call) {
  const auto found =
      findItem(self, call, static_cast<std::size_t>(std::max<std::int64_t>(0, integerArgument(call, 1, "start", 0))));
  if (found == self.asList().end())
    fail(format("{} is not in the list", repr(call.required(0, "value"))));
  return found;
}

Value appendItem(const Value& self, Call& call) {
  const Value& item = call.required(0, "object");
  listToChange(self, call, item).push_back(item);
  return Value::none();
}

Value extendList(const Value& self, Call& call) {
  for (const Value& item : elementsOf(call.interpreter, call.required(0, "iterable")))
    listToChange(self, call, item).push_back(item);
  return Value::none();
}

Value insertItem(const Value& self, Call& call) {
  const std::int64_t index = integerArgument(call, 0, "index");
  const Value& item = call.required(1, "object");
  List& items = listToChange(self, call, item);
  const std::int64_t size = std::ssize(items);
  const std::int64_t at = std::clamp<std::int64_t>(index < 0 ? index + size : index, 0, size);
  spend(static_cast<std::size_t>(size - at) / 8);
  items.insert(items.begin() + at, item);
  return Value::none();
}

Value popItem(const Value& self, Call& call) {
  const std::int64_t index = integerArgument(call, 0, "index", -1);
  List& items = listToChange(self, call);
  const std::int64_t size = std::ssize(items);
  if (index < -size || index >= size)
    fail(format("`pop` finds no item {} in a list of {}", index, size));
  const auto at = items.begin() + (index < 0 ? index + size : index);
  spend(static_cast<std::size_t>(items.end() - at) / 8);
  Value item = std::move(*at);
  items.erase(at);
  return item;
}

Value removeItem(const Value& self, Call& call) {
  const auto found = findExistingItem(self, call);
  spend(self.asList().size() / 8);
  listToChange(self, call).erase(found);
  return Value::none();
}

Value countItems(const Value& self, Call& call) {
  std::size_t count = 0;
  const List& items = self.asList();
  for (auto at = findItem(self, call, 0); at != items.end(); ++count)
    at = findItem(self, call, static_cast<std::size_t>(at - items.begin()) + 1);
  return sizeValue(count);
}

Value sortList(const Value& self, Call& call) {
  // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): a key function may change the list.
  const List items = self.asList();
  List keys = items;
  if (const Value* key = call.keyword("key"); key != nullptr && !key->isNone()) {
    for (Value& item : keys) {
      Call inner{call.interpreter, call.span, {item}, {}};
      item = call.interpreter.call(*key, inner);
    }
  }
  List sorted = sortedBy(items, keys, flagArgument(call, 1, "reverse"));
  listToChange(self, call) = std::move(sorted);
  return Value::none();
}

Value reverseList(const Value& self, Call& call) {
  List& items = listToChange(self, call);
  spend(items.size());
  std::reverse(items.begin(), items.end());
  return Value::none();
}

Value getEntry(const Value& self, Call& call) {
  const Value& key = call.required(0, "key");
  if (const Value* entry = self.isDict() ? self.asDict().find(key) : nullptr)
    return *entry;
  known(key);
  if (Value entry = self.isObject() ? self.asObject().item(call.interpreter, key) : Value(); !entry.isUndefined())
    return entry;
  return call.get(1, "default", Value::none());
}

Value updateDict(const Value& self, Call& call) {
  const Dict entries = dictFromArguments(call);
  for (const Dict::Entry& entry : entries.entries())
    dictToChange(self, call, Value::tuple({entry.key, entry.value})).set(entry.key, entry.value);
  return Value::none();
}

Value setDefault(const Value& self, Call& call) {
  const Value& key = call.required(0, "key");
  if (const Value* entry = self.asDict().find(key))
    return *entry;
  Value fallback = call.get(1, "default", Value::none());
  dictToChange(self, call, Value::tuple({key, fallback})).set(key, fallback);
  return fallback;
}

Value popEntry(const Value& self, Call& call) {
  const Value& key = call.required(0, "key");
  const Value* entry = self.asDict().find(key);
  if (entry == nullptr && call.find(1, "default") == nullptr)
    fail(format("the dict has no key {}", repr(known(key))));
  if (entry == nullptr)
    return getEntry(self, call);
  Value value = *entry;
  dictToChange(self, call).erase(key);
  return value;
}

Value popLastEntry(const Value& self, Call& call) {
  if (self.asDict().empty())
    fail("`popitem` needs a dict that is not empty");
  const Dict::Entry last = self.asDict().entries().back();
  dictToChange(self, call).erase(last.key);
  return Value::tuple({last.key, last.value});
}

template <ViewOf Part>
Value viewOf(const Value& self, Call& call) {
  return makeView(call.interpreter, self, Part);
}

}  // namespace

const Builtins& listMethods() {
  static const Builtins table = {
      {"append", appendItem},
      {"extend", orTaint<extendList>},
      {"insert", orTaint<insertItem>},
      {"pop", popItem},
      {"remove", orTaint<removeItem>},
      {"sort", orTaint<sortList>},
      {"reverse", reverseList},
      {"clear",
       [](const Value& self, Call& call) {
         listToChange(self, call).clear();
         return Value::none();
       }},
      {"copy", [](const Value& self, Call&) { return Value::list(self.asList()); }},
      {"count", countItems},
      {"index", [](const Value& self,
                   Call& call) { return Value::integer(findExistingItem(self, call) - self.asList().begin()); }},
  };
  return table;
}

const Builtins& dictMethods() {
  static const Builtins table = {
      {"get", getEntry},
      {"keys", viewOf<ViewOf::Keys>},
      {"values", viewOf<ViewOf::Values>},
      {"items", viewOf<ViewOf::Items>},
      {"update", orTaint<updateDict>},
      {"setdefault", setDefault},
      {"pop", popEntry},
      {"popitem", popLastEntry},
      {"clear",
       [](const Value& self, Call& call) {
         dictToChange(self, call) = Dict();
         return Value::none();
       }},
      {"copy", [](const Value& self, Call&) { return Value::dict(self.asDict()); }},
      {"fromkeys",
       [](const Value&, Call& call) {
         Dict dict;
         for (const Value& key : elementsOf(call.interpreter, call.required(0, "iterable")))
           dict.set(key, call.get(1, "value", Value::none()));
         return Value::dict(std::move(dict));
       }},
  };
  return table;
}

}  // namespace inclint::jinja
