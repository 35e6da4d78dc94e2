#pragma once

#include <cstddef>
#include <vector>

#include "tools/verify/rows/Pattern.h"

namespace inclint::verify {

/// A union-find of variables, in which each may lie at a fixed distance from its root.
class Variables {
 public:
  Cell add(Variable variable);
  /// The same value, in terms of a root.
  Cell find(Cell cell) const;
  Variable& operator[](Cell cell) { return variables_[find(cell).variable]; }
  /// Makes two values equal. Returns false, and changes nothing, if they cannot be.
  bool unify(Cell left, Cell right);
  const std::vector<Variable>& all() const { return variables_; }

 private:
  std::vector<Variable> variables_;
  std::vector<Cell> parents_;
};

}  // namespace inclint::verify
