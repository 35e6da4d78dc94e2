#include "tools/verify/rows/Pattern.h"

#include <algorithm>
#include <set>

#include "frontend/basic/Limits.h"
#include "tools/verify/rows/Solver.h"

namespace inclint::verify {
namespace {

constexpr std::size_t kAlternatives = 3;

std::vector<std::vector<Pattern>> solveAll(const Program& program, const Inputs& inputs, bool incremental) {
  std::vector<std::vector<Pattern>> all;
  std::map<RelId, std::vector<std::size_t>> visits;
  while (all.size() < limits::kVerifiedPaths) {
    Route route{visits};
    std::vector<Pattern> alternatives{solve(program, inputs, incremental, route)};
    if (!all.empty() && !route.isNew)
      break;
    for (route.alternative = 1; route.metChoice && route.alternative < kAlternatives; ++route.alternative)
      alternatives.push_back(solve(program, inputs, incremental, route));
    all.push_back(std::move(alternatives));
  }
  return all;
}

/// The fields that conditions constrain in any of the patterns, each with its first constraint.
std::map<FieldId, Variable> constraintsOf(const std::vector<std::vector<Pattern>>& all) {
  std::map<FieldId, Variable> constraints;
  for (const std::vector<Pattern>& alternatives : all) {
    for (const PatternRow& row : alternatives.front().rows) {
      for (const auto& [field, cell] : row.cells) {
        if (const Variable& variable = alternatives.front().variables[cell.variable]; variable.isConstrained())
          constraints.emplace(field, variable);
      }
    }
  }
  return constraints;
}

}  // namespace

std::vector<std::vector<Pattern>> findPatterns(const Program& program, const Inputs& inputs) {
  std::vector<std::vector<Pattern>> all = solveAll(program, inputs, true);
  // Rows must also pass the conditions that only the first build has.
  std::map<FieldId, Variable> missing = constraintsOf(solveAll(program, inputs, false));
  for (const auto& [field, variable] : constraintsOf(all))
    missing.erase(field);
  for (std::vector<Pattern>& alternatives : all) {
    for (Pattern& pattern : alternatives) {
      for (const PatternRow& row : pattern.rows) {
        for (const auto& [field, cell] : row.cells) {
          if (const auto found = missing.find(field); found != missing.end())
            pattern.variables[cell.variable] = found->second;
        }
      }
    }
  }
  return all;
}

}  // namespace inclint::verify
