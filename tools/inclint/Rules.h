#pragma once

#include <vector>

#include "tools/report/Formats.h"

namespace inclint::cli {

std::vector<report::RuleDescription> describeRules();

}  // namespace inclint::cli
