#pragma once

#include "analysis/facts/lineage/ProjectFacts.h"

namespace inclint {

/// Takes summaries from the project's cache, and otherwise from `summarize`.
SummarySource cachedSummaries();

}  // namespace inclint
