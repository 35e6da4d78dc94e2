#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/jinja/runtime/Access.h"

/// What Python can loop over that is not a list: iterators, ranges, and the views of a dict.
namespace inclint::jinja {

/// Gives each item once, is true even when empty, and has no length. Its items are worked out when it is made, so that
/// an unknown among them makes the whole of it unknown. Where that could be told from Python's way, reading it throws
/// `NeedsKnown`.
class Iterator : public Holder {
 public:
  /// `failure` comes after the last item. `source` is what they were made from.
  Iterator(SymbolTable& symbols, List items, const Value& source = {}, std::optional<Error> failure = std::nullopt);

  std::optional<Value> next();
  /// Says that Python may not have taken as many items from it as were taken here.
  void losePosition() { lost_ = !items().empty(); }

  std::string_view typeName() const override { return "generator"; }
  /// A hole, since Python writes an address.
  std::string representation() const override;
  std::optional<List> elements(Interpreter& interpreter) override;

 private:
  const List& items() const { return contents().asList().front().asList(); }
  std::size_t sourceSize() const;

  SymbolTable& symbols_;
  std::optional<Error> failure_;
  std::size_t sourceSize_;
  std::size_t position_ = 0;
  bool lost_ = false;
};

/// Has a length and can be read many times, but cannot be changed, added to a list or written as JSON.
class Collection : public Holder {
 public:
  using Holder::Holder;

  /// A list, which the caller must not change.
  virtual Value items() const { return contents(); }
  virtual std::size_t size() const { return contents().asList().size(); }

  bool isTrue() const override { return size() > 0; }
  std::optional<List> elements(Interpreter& /*interpreter*/) override { return items().asList(); }
};

class IntegerRange : public Collection {
 public:
  IntegerRange(std::int64_t start, std::int64_t stop, std::int64_t step);

  /// The part between two positions, which lie from -1 to the size.
  Value slice(std::int64_t from, std::int64_t to, std::int64_t stride) const;

  std::string_view typeName() const override { return "range"; }
  std::string representation() const override;
  bool equals(const Value& other) const override;
  Value attribute(Interpreter& interpreter, std::string_view name) override;
  Value item(Interpreter& interpreter, const Value& key) override;

 private:
  std::int64_t start_;
  std::int64_t stop_;
  std::int64_t step_;
};

enum class ViewOf : std::uint8_t { Keys, Values, Items };

/// What `keys()`, `values()` and `items()` give. The view of a dict follows its changes.
Value makeView(Interpreter& interpreter, const Value& mapping, ViewOf part);

Value makeIterator(Interpreter& interpreter, List items);
/// An iterator over what `produce` makes of `source`. An error in it is raised only if a reader gets that far.
Value generate(Interpreter& interpreter, const Value& source, const std::function<void(List& items)>& produce);
/// Like a loop over `elementsOf`, but it sees the items that an iterator has before its error.
void forEachElement(Interpreter& interpreter, const Value& value, const std::function<void(const Value&)>& visit);
/// Calls `losePosition` if the value is an iterator.
void losePosition(const Value& value);

}  // namespace inclint::jinja
