#pragma once

#include <string>
#include <vector>

#include "analysis/facts/rows/Flow.h"

namespace inclint {

/// A joined table that gives an output column, while no condition looks at it.
struct UnwatchedTable {
  std::string table;
  Location location;
  std::string column;
  const Condition* filter = nullptr;
};

/// Empty unless every condition of the result is understood. Seeds count as constants.
std::vector<UnwatchedTable> findUnwatchedTables(const Flow& flow);

}  // namespace inclint
