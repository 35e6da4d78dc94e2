#pragma once

#include "analysis/lint/Rule.h"

namespace inclint::rules {

/// Reports something that dbt would refuse, in the words that `compile` uses for it.
Report& reportProblem(const plan::WritePlan& plan, const plan::Problem& problem, Reporter& reporter);

}  // namespace inclint::rules
