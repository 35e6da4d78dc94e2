#pragma once

#include <cstddef>
#include <map>
#include <vector>

#include "tools/verify/rows/Pattern.h"

namespace inclint::verify {

/// The choices that one pattern takes.
struct Route {
  /// How often earlier patterns took each arm of each union. A new one takes an arm that was taken least.
  std::map<RelId, std::vector<std::size_t>>& visits;
  std::map<RelId, std::size_t> arms;
  std::size_t alternative = 0;  ///< Which side of each `or` is taken.
  bool isNew = false;           ///< It has an arm that no earlier one had.
  bool metChoice = false;
};

/// Walks one of the program's queries from the top, and makes a row for each table that it meets.
Pattern solve(const Program& program, const Inputs& inputs, bool incremental, Route& route);

}  // namespace inclint::verify
