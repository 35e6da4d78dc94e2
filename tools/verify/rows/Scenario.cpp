#include "tools/verify/rows/Scenario.h"

namespace inclint::verify {

std::string_view nameOf(Scenario scenario) {
  switch (scenario) {
    case Scenario::InOrder: return "in-order";
    case Scenario::Rerun: return "rerun";
    case Scenario::Late: return "late";
    case Scenario::Update: return "update";
    case Scenario::Null: return "null";
    case Scenario::Delete: return "delete";
    case Scenario::Duplicate: return "duplicate";
    case Scenario::Outage: return "outage";
    case Scenario::EmptyStart: break;
  }
  return "empty-start";
}

}  // namespace inclint::verify
