#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "tools/driver/findings/ProjectLint.h"
#include "tools/report/Baseline.h"

/// Which findings a baseline or a base revision already has. The instances of one finding share its fingerprint, and
/// each is accepted on its own.
namespace inclint::cli {

/// Gives instances of one name the suffixes ` #2`, ` #3` and so on, the worst first, so that one more of them is new.
void numberInstances(std::vector<Reported>& findings);

report::BaselineEntry entryFor(const ProjectResult& result, const Reported& finding);

/// Removes the instances that `known` has and that are no worse than they were. A worse one gets a note that names the
/// `keeper` of the entries, such as "the baseline". Returns the number of findings that have no instance left.
std::size_t removeAccepted(std::vector<Reported>& findings, const std::vector<report::BaselineEntry>& known,
                           std::string_view keeper);

/// Leaves the most severe instance of each finding, which is the one to show.
void keepWorstInstances(std::vector<Reported>& findings);

}  // namespace inclint::cli
