#pragma once

#include <string>
#include <vector>

#include "analysis/facts/rows/Flow.h"

namespace inclint {

/// A value that two rows of the result are known to be able to differ in.
struct GrainPart {
  TermId term{};
  std::string name;
  Location location;
  /// It is in a plain `select distinct`, which is often written just in case, so that it says little.
  bool merelySelected = false;
  bool element = false;  ///< It is the element of an unnest. Otherwise rows are grouped or deduplicated by it.
};

/// What tells the rows of the result apart, from its last `group by`, deduplication or unnest, or from the `group by`
/// of the parent that it reads. Empty when that is not known, as for a source or a union.
std::vector<GrainPart> grainOf(const Flow& flow, const ProjectFacts* parents);

}  // namespace inclint
