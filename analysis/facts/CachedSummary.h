#pragma once

#include "analysis/facts/ProjectFacts.h"

namespace inclint {

/// Takes summaries from the project's cache, and otherwise from `summarize`.
SummarySource cachedSummaries();

}  // namespace inclint
