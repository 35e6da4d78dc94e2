#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include "frontend/basic/Span.h"

namespace inclint::rules {

/// What a finding is about. Under `SameCause` in `Rules.def`, a finding supersedes those with an equal cause.
class Cause {
 public:
  /// A predicate, a condition or an expression.
  static Cause sqlAt(const Location& location);
  /// A column of the model's own table, as in `max(loaded_at)` from `{{ this }}`.
  static Cause storedColumn(std::string name) { return {Kind::StoredColumn, std::move(name)}; }
  /// Nothing limits what a run reads.
  static Cause noFilter() { return {Kind::NoFilter, {}}; }

  /// A key that comes from the user's config. Two spellings of one setting give one cause.
  static Cause setting(std::string_view key);
  static Cause lookback() { return setting("lookback"); }
  static Cause onSchemaChange() { return setting("on_schema_change"); }
  static Cause partitioning() { return setting("partition_by"); }
  static Cause predicates() { return setting("incremental_predicates"); }
  static Cause preHook() { return setting("pre_hook"); }
  static Cause strategy() { return setting("incremental_strategy"); }
  static Cause uniqueKey() { return setting("unique_key"); }

  std::strong_ordering operator<=>(const Cause&) const = default;

 private:
  enum class Kind : std::uint8_t { Sql, StoredColumn, NoFilter, Setting };

  Cause(Kind kind, std::string name) : kind_(kind), name_(std::move(name)) {}

  Kind kind_;
  std::string name_;
  FileId file_{};
  std::uint32_t begin_ = 0;
  std::uint32_t call_ = 0;
};

}  // namespace inclint::rules
