#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "analysis/facts/rows/Flow.h"

/// Whether conditions let a warehouse that prunes only by constants skip partitions.
namespace inclint {

/// From worst to best.
enum class Pruning : std::uint8_t {
  None,
  Nominal,  ///< It names the column, as `is not null` does, which passes the check and skips nothing.
  Dynamic,  ///< The column is compared with a subquery or another column.
  Unknown,
  Constant,
};

/// What a column that is named in a condition is, to the question asked.
enum class ColumnUse : std::uint8_t { Partition, Other, Constant };

Pruning pruningOf(const ir::Query& query, ir::ScalarId test, const std::function<ColumnUse(ir::ScalarId)>& useOf);

/// A read of a table that is partitioned by a column.
struct PartitionedRead {
  Table table;
  std::string column;
  bool requiresFilter = false;
  Location requirement;
  Location location;
  Pruning pruning = Pruning::None;
  Location best;  ///< The condition that gives `pruning`.
  bool firstBuild = false;
};

bool prunesOnlyByConstants(const ModelFacts& model);

/// Those of both renderings, with the queries that the incremental one sends. Empty where the adapter's tables have no
/// such partitions.
const std::vector<PartitionedRead>& partitionedReads(const ModelFacts& model);

/// Whether a name is the partition column, or the pseudo-column that stands for it.
bool namesPartition(std::string_view name, std::string_view column);

}  // namespace inclint
