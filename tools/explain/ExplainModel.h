#pragma once

#include "analysis/facts/lineage/ProjectFacts.h"
#include "tools/explain/ExplainSheet.h"

namespace inclint::cli {

/// All that `explain` says of a model, for a run at `now`. Returns false if dbt could not render the model either.
bool explainModel(const ProjectFacts& facts, dbt::NodeId id, Instant now, Sheet& sheet);

}  // namespace inclint::cli
