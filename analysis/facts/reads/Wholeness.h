#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analysis/facts/rows/Flow.h"
#include "analysis/time/Containment.h"

namespace inclint {

/// Evidence that a run reads some rows of a group and not the others.
struct GroupCut {
  const Condition* condition = nullptr;
  /// Set when the group is a period of the filtered time, and the filter starts inside one.
  std::optional<TimeUnit> period;
  std::optional<time::Cut> witness;
  std::string assumption;

  /// "a run at 2024-03-13 10:30 reads 2024-03-10 only from 10:30 on". Empty without a witness.
  std::string example() const;
};

/// The rows at a node, in groups that agree on `keys`.
struct Grouping {
  const RowNode* node = nullptr;
  std::vector<TermId> keys;
  /// What is computed from each group. A condition on a table that gives none of it may just be choosing groups.
  std::vector<TermId> values;
};

/// Whether each group is read wholly or not at all; empty unless there is evidence that it is not.
///
/// It cannot know which columns of a source determine which. A key that looks like the identifier of the filtered
/// table, or of an event, is taken to determine the time. Upper bounds are ignored, as a later run makes up for them.
std::optional<GroupCut> findCut(const Flow& flow, const Grouping& grouping);

/// The keys of a grouping between a window and `top` that drops the filtered time. Above it, the window amounts to a
/// choice of those keys.
std::optional<std::vector<TermId>> chosenGroups(const Flow& flow, const Condition& condition, const Path& path,
                                                const RowNode& top);

/// Whether a value is fixed once `keys` are, by the query's own expressions and equalities.
bool determinedBy(const Flow& flow, TermId value, const std::vector<TermId>& keys);

/// Whether a test or a constraint says that the keys pick one row of a scan.
bool testedUnique(const Flow& flow, const std::vector<TermId>& keys, const RowNode& scan);
/// Whether a test, a constraint or a name says so of any of the scans.
bool identifiesRows(const Flow& flow, const std::vector<TermId>& keys, const std::vector<const RowNode*>& scans);

}  // namespace inclint
