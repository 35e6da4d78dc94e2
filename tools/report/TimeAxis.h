#pragma once

#include <string>
#include <vector>

#include "analysis/time/Containment.h"
#include "tools/report/Terminal.h"

namespace inclint::report {

struct Bar {
  std::string label;  ///< At most eight columns.
  /// Drawn on one line. An open or distant end is drawn as an arrow at the edge of the axis.
  std::vector<time::Extent> extents;
  bool gap = false;
};

/// Draws bars under one scale that reaches a little past `now`, in lines of ASCII that fit in 80 columns.
/// However short an extent is, it takes a column.
std::vector<std::string> drawTimeAxis(const std::vector<Bar>& bars, Instant now, const Palette& palette);

}  // namespace inclint::report
