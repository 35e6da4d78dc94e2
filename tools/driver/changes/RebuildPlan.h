#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "frontend/basic/Calendar.h"
#include "frontend/dbt/Project.h"

namespace inclint::cli {

/// A way to run a model.
struct Rebuild {
  enum class Kind : std::uint8_t { Run, Backfill, FullRefresh };

  Kind kind = Kind::Run;
  Instant start;  ///< These two are the span of a backfill.
  Instant end;

  bool operator==(const Rebuild&) const = default;
};

/// One invocation of dbt.
struct RebuildStep {
  Rebuild rebuild;
  std::vector<dbt::NodeId> models;
};

struct RebuildPlan {
  std::vector<RebuildStep> steps;  ///< In the order in which they must run.
  /// Nodes whose stored rows are outdated but must not be replaced: snapshots, and models with `full_refresh: false`.
  std::vector<dbt::NodeId> protectedNodes;
};

/// What brings the stored rows of `work` in line with its files, given the models that need a backfill or a full
/// refresh. The plan adds the incremental models downstream, the tables and views between them, and the models upstream
/// that differ from `base`. A table with no incremental model behind it is left to the next usual run.
RebuildPlan planRebuild(const dbt::Project& base, const dbt::Project& work,
                        const std::multimap<dbt::NodeId, Rebuild>& needed);

}  // namespace inclint::cli
