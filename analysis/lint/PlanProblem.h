#pragma once

#include <string>
#include <string_view>

#include "analysis/lint/Rule.h"

namespace inclint::rules {

/// A setting under the name that `Report::about` expects.
std::string usualName(std::string_view setting);

/// Reports something that dbt would refuse, in the words that `compile` uses for it.
Report& reportProblem(const plan::WritePlan& plan, const plan::Problem& problem, Reporter& reporter);

}  // namespace inclint::rules
