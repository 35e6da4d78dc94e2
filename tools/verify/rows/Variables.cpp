#include "tools/verify/rows/Variables.h"

#include <algorithm>

namespace inclint::verify {
namespace {

bool excludes(const Variable& left, const Variable& right) {
  return (left.isNull && right.pin) || (left.pin && right.pin && left.pin != right.pin) ||
         (left.pin && std::ranges::count(right.avoided, *left.pin) > 0) ||
         (left.above && right.below && *left.above >= *right.below) || left.offset != right.offset;
}

}  // namespace

Cell Variables::add(Variable variable) {
  variables_.push_back(std::move(variable));
  return parents_.emplace_back(Cell{variables_.size() - 1, 0});
}

Cell Variables::find(Cell cell) const {
  while (parents_[cell.variable].variable != cell.variable)
    cell = {parents_[cell.variable].variable, cell.delta + parents_[cell.variable].delta};
  return cell;
}

bool Variables::unify(Cell left, Cell right) {
  left = find(left);
  right = find(right);
  if (left.variable == right.variable)
    return left.delta == right.delta;
  if (left.variable > right.variable)
    std::swap(left, right);
  Variable& root = variables_[left.variable];
  const Variable& other = variables_[right.variable];
  if (excludes(root, other) || excludes(other, root) || (left.delta != right.delta && (root.pin || other.pin)))
    return false;
  parents_[right.variable] = {left.variable, left.delta - right.delta};
  root.pin = root.pin ? root.pin : other.pin;
  root.avoided.insert(root.avoided.end(), other.avoided.begin(), other.avoided.end());
  root.above = std::max(root.above, other.above);
  root.below = root.below && other.below ? std::min(root.below, other.below) : std::max(root.below, other.below);
  root.prefix = std::max(root.prefix, other.prefix);
  root.suffix = std::max(root.suffix, other.suffix);
  root.isNull = root.isNull || other.isNull;
  root.filtered = root.filtered || other.filtered;
  root.variation = std::max(root.variation, other.variation);
  return true;
}

}  // namespace inclint::verify
