#pragma once

#include <string>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "tools/report/TimeAxis.h"

namespace inclint::cli {

/// A bar of the axis, and its line in the legend. With no extents it is only in the legend.
struct Lane {
  report::Bar bar;
  std::string legend;
  Location location;
};

/// What a run at `now` reads, what it matches or replaces, and where the two disagree. The model must have a flow.
std::vector<Lane> lanesOfRun(const ModelFacts& model, Instant now);

}  // namespace inclint::cli
