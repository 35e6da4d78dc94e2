#include "analysis/time/Bound.h"

#include <algorithm>
#include <utility>

#include "analysis/time/Curve.h"

namespace inclint::time {
namespace {

bool isBatchEdge(const Anchor& anchor) {
  return anchor.kind == Anchor::Kind::BatchStart || anchor.kind == Anchor::Kind::BatchEnd;
}

Bound combineBounds(Bound::Kind kind, std::vector<Bound> operands) {
  if (operands.size() == 1)
    return std::move(operands.front());
  return {.kind = kind, .operands = std::move(operands)};
}

}  // namespace

bool sameAnchor(const Anchor& left, const Anchor& right) {
  if (isBatchEdge(left) && isBatchEdge(right))
    return true;
  if (left.kind != right.kind)
    return false;
  if (left.kind == Anchor::Kind::Literal)
    return left.literal == right.literal;
  return left.kind == Anchor::Kind::Clock || left.identity == right.identity;
}

Step Step::shift(TimeUnit unit, std::int64_t amount) {
  return {.kind = Kind::Shift, .unit = unit, .amount = amount};
}

Step Step::floor(TimeUnit unit, std::chrono::weekday weekStart) {
  return {.kind = Kind::Floor, .unit = unit, .weekStart = unit == TimeUnit::Week ? weekStart : std::chrono::Monday};
}

Step Step::ceil(TimeUnit unit, std::chrono::weekday weekStart) {
  return {.kind = Kind::Ceil, .unit = unit, .weekStart = unit == TimeUnit::Week ? weekStart : std::chrono::Monday};
}

Step Step::toZone(std::string zone) {
  return {.kind = Kind::ToZone, .zone = std::move(zone)};
}

Step Step::fromZone(std::string zone) {
  return {.kind = Kind::FromZone, .zone = std::move(zone)};
}

Bound Bound::at(Anchor anchor) {
  return {.anchor = std::move(anchor)};
}

Bound Bound::clock() {
  return at({.kind = Anchor::Kind::Clock});
}

Bound Bound::literal(Instant time) {
  return at({.kind = Anchor::Kind::Literal, .literal = time});
}

Bound Bound::least(std::vector<Bound> operands) {
  return combineBounds(Kind::Least, std::move(operands));
}

Bound Bound::greatest(std::vector<Bound> operands) {
  return combineBounds(Kind::Greatest, std::move(operands));
}

Bound Bound::then(const Step& step) const {
  Bound result{.kind = kind, .anchor = anchor, .steps = steps};
  if (kind == Kind::Simple)
    result.steps.push_back(step);
  for (const Bound& operand : operands)
    result.operands.push_back(operand.then(step));
  return result;
}

std::vector<Anchor> Bound::anchors() const {
  if (kind == Kind::Simple)
    return {anchor};
  std::vector<Anchor> all;
  for (const Bound& operand : operands) {
    for (const Anchor& found : operand.anchors()) {
      if (std::ranges::none_of(all, [&](const Anchor& seen) { return sameAnchor(seen, found); }))
        all.push_back(found);
    }
  }
  return all;
}

std::optional<Instant> evaluate(const std::vector<Step>& steps, Instant time) {
  const std::optional<Curve> curve = Curve::of(steps);
  return curve ? std::optional(curve->at(time)) : std::nullopt;
}

std::optional<Instant> evaluate(const Bound& bound, Instant now) {
  return fold(bound, now, [](const Bound& simple) { return Curve::of(simple); });
}

std::optional<bool> holds(const Window& window, Instant now, Instant row) {
  for (const Side side : {Side::Lower, Side::Upper}) {
    const std::optional<Edge>& edge = edgeOf(window, side);
    if (!edge)
      continue;
    const std::optional<Instant> value = evaluate(edge->columnSteps, row);
    const std::optional<Instant> limit = evaluate(edge->bound, now);
    if (!value || !limit)
      return std::nullopt;
    if (*value == *limit ? edge->strict : (*value < *limit) == (side == Side::Lower))
      return false;
  }
  return true;
}

}  // namespace inclint::time
