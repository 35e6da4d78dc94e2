#pragma once

#include <string>
#include <vector>

#include "tools/verify/Verification.h"
#include "tools/verify/run/Shrink.h"

namespace inclint::verify {

Counterexample counterexampleOf(const World& world, const Simulator& simulator, const Failing& failing);

/// The guesses about the inputs that the rows of a history make use of.
std::vector<std::string> guessesBehind(const World& world, const History& history);

}  // namespace inclint::verify
