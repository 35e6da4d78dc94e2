#pragma once

#include <string>
#include <vector>

#include "tools/report/Terminal.h"
#include "tools/verify/Verification.h"

namespace inclint::verify {

/// The runs and rows of a counterexample, as printable lines.
std::vector<std::string> linesOf(const Counterexample& example);

std::string asJson(const Counterexample& example);

std::string asText(const std::vector<Verification>& models, report::Palette palette);
std::string asJson(const std::vector<Verification>& models);

}  // namespace inclint::verify
