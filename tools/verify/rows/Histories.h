#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/verify/rows/Scenario.h"
#include "tools/verify/rows/World.h"

namespace inclint::verify {

/// Why a scenario has to hold.
struct Evidence {
  std::string reason;  ///< A clause. Empty if it need not hold, and for one that always must.
  bool expected = false;
  bool guessed = false;
};

/// Makes the histories of each scenario. Rows are planted where models go wrong: on both sides of the model's own
/// bounds, at midnight, at the very time of a run and just after it, and over the ends of a week and a month.
class Histories {
 public:
  Histories(const World& world, std::uint64_t seed);

  Evidence evidenceFor(Scenario scenario) const;
  /// Several long ones if the scenario is expected, and otherwise one short one. None if it cannot happen, and none
  /// for a scenario that is only measured, by `late` or `outage`.
  std::vector<History> of(Scenario scenario) const;

  /// Rows arrive up to `lateness` behind, just after a run.
  History late(Duration lateness) const;
  History outage(Duration gap) const;
  /// The greatest that is declared.
  Duration expectedLateness() const;

  /// A few events of one entity and one pattern, and a run after them.
  History probe(std::size_t pattern, std::size_t events) const;

 private:
  struct Layout;
  class Builder;

  Duration latenessOf(std::size_t pattern) const;
  Instant boundary(bool onMonday) const;
  std::vector<InputId> affectedBy(Scenario scenario, bool expected) const;
  std::vector<FieldId> nullFields(bool expected) const;
  bool joinsOptionally() const;

  const World& world_;
  std::uint64_t seed_;
};

}  // namespace inclint::verify
