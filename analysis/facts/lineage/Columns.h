#pragma once

#include <vector>

#include "analysis/facts/lineage/Summary.h"

namespace inclint {

/// Replaces each `*` by the columns of its table, as far as parents, the catalog and properties files tell them.
/// Finding types may read many more models, so it is done only on request.
OutputColumns expandOutputs(const ProjectFacts& project, const std::vector<OutputSummary>& outputs, bool typed);

}  // namespace inclint
