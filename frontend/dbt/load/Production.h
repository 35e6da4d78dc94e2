#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/dbt/Target.h"
#include "frontend/dbt/load/TargetTests.h"

/// Which of a project's targets is production, judged by their names.
namespace inclint::dbt {

/// `prod` and its like, in any case.
bool isWordForProduction(std::string_view word);

/// The target that is named as production, or else what is left once those named for development are set aside.
/// Failing both it is `usual`: the profile's default, or none.
Target productionTarget(Target usual, const TargetTests& tests);

/// The names that the project has for its targets, sorted. Empty if `given` is one of them, or stands for production.
std::vector<std::string> targetsOtherThan(const Target& given, const TargetTests& tests);

}  // namespace inclint::dbt
