#pragma once

#include <string>
#include <vector>

#include "analysis/facts/rows/Flow.h"
#include "analysis/time/Containment.h"

/// What a baseline records of a hazard. See `Finding::instance` and `Finding::gap`.
namespace inclint {

/// The columns of tables that some values are computed from, sorted: "account_id,amount". No alias, CTE or spacing
/// changes it. Columns of one name in different tables are not told apart.
std::string columnsBehind(const Flow& flow, const std::vector<TermId>& values);

/// The stretch of time that the missed rows cover, or `Duration::max()` if it has no end.
time::Duration lengthOf(const time::Gap& gap);

}  // namespace inclint
