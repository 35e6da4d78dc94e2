#include "tools/verify/Verification.h"

#include <algorithm>

namespace inclint::verify {

std::string_view nameOf(ScenarioResult::Result result) {
  switch (result) {
    case ScenarioResult::Result::Holds: return "holds";
    case ScenarioResult::Result::Breaks: return "breaks";
    case ScenarioResult::Result::Impossible: return "impossible";
    case ScenarioResult::Result::NotTried: break;
  }
  return "not-tried";
}

std::string_view nameOf(Verdict verdict) {
  switch (verdict) {
    case Verdict::Holds: return "holds";
    case Verdict::Breaks: return "breaks";
    case Verdict::Unsupported: break;
  }
  return "unsupported";
}

const ScenarioResult* Verification::broken() const {
  const auto found = std::ranges::find_if(scenarios, [](const ScenarioResult& each) {
    return each.evidence.expected && each.result == ScenarioResult::Result::Breaks;
  });
  return found != scenarios.end() ? &*found : nullptr;
}

}  // namespace inclint::verify
