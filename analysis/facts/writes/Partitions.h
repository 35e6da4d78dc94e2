#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "analysis/facts/rows/Flow.h"

/// The partitions of the model's own table, set against what a run returns.
namespace inclint {

struct PartitionColumn {
  OutputValue output;
  TermId partition{};  ///< The output, truncated to the partition's period where it has one.
};

/// The outputs that a setting such as `partition_by` or `cluster_by` names, bare or inside a transform such as
/// `day(ts)`. Empty if one of them is not found.
std::vector<PartitionColumn> layoutColumns(const ModelFacts& model, const plan::TextList& setting,
                                           std::optional<TimeUnit> granularity = std::nullopt);

/// The partition columns of a model that overwrites the partitions found in its new rows, and none for any other.
std::vector<PartitionColumn> overwrittenColumns(const ModelFacts& model);

/// A run in which the `partitions` setting and the filter disagree on a partition.
struct ListMismatch {
  enum class Kind : std::uint8_t { NotAStart, NotSelected, NotListed };

  Kind kind = Kind::NotSelected;
  Instant runTime;
  Instant partition;
  const Condition* filter = nullptr;
};

/// It tries a few runs around the turn of a month and a year, and needs every bound to count from one anchor.
std::optional<ListMismatch> findListMismatch(const ModelFacts& model);

}  // namespace inclint
