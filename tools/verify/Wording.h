#pragma once

#include <string>
#include <vector>

#include "tools/verify/Verification.h"

/// A verification in the words of an analytics engineer.
namespace inclint::verify {

/// Follows "breaks" or "holds": "when rows arrive late".
std::string reasonFor(const Verification& verification);

/// "2 days", "any" or "none".
std::string describeTolerance(const ScenarioResult& result);

/// What a model survives, what it has to survive and does not, and what it need not and does not.
struct Tolerances {
  std::vector<std::string> holds;
  std::vector<std::string> breaks;
  std::vector<std::string> notRequired;
};
Tolerances tolerancesOf(const Verification& verification);

}  // namespace inclint::verify
