#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "tools/verify/rows/History.h"
#include "tools/verify/rows/Pattern.h"

namespace inclint::verify {

/// A value for each field of an input, as text.
using Values = std::vector<std::optional<std::string>>;

/// One row that is added, replaced or removed.
struct RowChange {
  Event::Kind kind = Event::Kind::Arrives;
  Instant at;
  InputId input{};
  std::size_t row = 0;  ///< Numbers the rows of all inputs.
  Values values;
  Duration lateness{};
};

/// All that is needed to turn events into rows.
struct World {
  const Program& program;
  const Inputs& inputs;
  Schedule schedule;
  std::vector<Pattern> patterns;
  /// A table of whole days gets each day's rows on the next day, and not on the day itself.
  bool periodsArriveComplete = false;
  /// A scheduler's interval reaches a period further on either side.
  bool intervalsOverlap = false;
  /// All events concern one entity, so that no lookup has two rows to choose from.
  bool singleEntity = false;
  /// Rows of every input are updated, also with no evidence that they are.
  bool lookupsChange = false;

  /// The changes, in order. A row that would break a key of its table is left out, and the one that is there serves.
  std::vector<RowChange> changesOf(const History& history) const;
  /// Whether an update can give a field another value.
  bool mayChange(FieldId field) const;
};

}  // namespace inclint::verify
