#pragma once

#include <string>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"
#include "analysis/facts/reads/Wholeness.h"

namespace inclint {

/// An aggregate or a window function whose result is stored, though it was computed from a part of its group.
struct PartialGroup {
  GroupCut cut;
  bool window = false;
  /// It only picks one row or one row's value, which is right for a group whose rows all agree.
  bool picks = false;
  bool further = false;  ///< It is another aggregate of the `group by` before it.
  std::vector<std::string> keys;
  std::string call;  ///< As written: "sum(amount)".
  Location location;
  /// For `Finding::instance`: the function, and the columns behind its arguments and its keys.
  std::string instance;
};

/// A partial group is harmless, and left out, when its value is not used or never updated, is trimmed by a later
/// filter, is combined with the model's own table, or is the latest value by the filtered time.
const std::vector<PartialGroup>& partialGroups(const ModelFacts& model);

/// "per `a` and `b`", or "over all rows".
std::string describeGroup(const PartialGroup& group);

}  // namespace inclint
