#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "analysis/time/Bound.h"
#include "frontend/dbt/Project.h"

namespace inclint {

/// What a user has stated under `meta: {inclint: ...}` on a model, a source or a column.
struct Declared {
  /// `mutable`, or the opposite of `immutable`: whether a row's value changes after it is first written.
  std::optional<bool> changes;
  /// Rows are only ever added, so no column of the table changes and no row is deleted.
  bool appendOnly = false;
  /// How long after its event time a row may still arrive.
  std::optional<time::Duration> lateness;
  std::optional<std::int64_t> rows;
  /// The column that every read of the table must filter on, in lower case.
  std::string requiredPartition;
  /// Of a column: whether it can be null.
  std::optional<bool> nullable;
  /// Of a table: whether rows are ever deleted from it. `appendOnly` implies that none are.
  std::optional<bool> deletes;
  /// Of a table: whether it can hold a row more than once.
  std::optional<bool> duplicates;
  /// Of a model: the time from one run to the next.
  std::optional<time::Duration> runsEvery;
  Location location;
};

/// Reads "3 days", "12 hours" or "0".
std::optional<time::Duration> parseDuration(std::string_view text);

Declared declaredOn(const dbt::Project& project, dbt::NodeId node);
/// The column's own declarations, completed by those of its table. `column` is in lower case.
Declared declaredOn(const dbt::Project& project, dbt::NodeId node, std::string_view column);

}  // namespace inclint
