#pragma once

#include "analysis/facts/lineage/ProjectFacts.h"
#include "analysis/lint/Finding.h"

namespace inclint {

/// Runs every rule on a model of any materialization. A finding is kept only if it holds in every outcome of the
/// template's unknown conditions and no other finding supersedes it. Thread-safe.
/// If the model `hasReaders` that are still to be linted, its summary is made while its SQL is at hand.
ModelReport lintModel(const ProjectFacts& project, dbt::NodeId model, bool hasReaders = false);

}  // namespace inclint
