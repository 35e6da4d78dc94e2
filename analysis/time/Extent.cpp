#include <algorithm>

#include "analysis/time/Containment.h"
#include "analysis/time/Curve.h"

namespace inclint::time {
namespace {

/// The window with no zone that only moves the anchor, which takes every value anyway.
Window withoutLeadingUnknownZones(Window window) {
  for (std::optional<Edge>* edge : {&window.lower, &window.upper}) {
    if (!*edge)
      continue;
    Edge boundOnly{.bound = (*edge)->bound};
    cancelUnknownZones(**edge, boundOnly);
  }
  return window;
}

Alignment bothAligned(const Alignment& one, const Alignment& other) {
  return std::holds_alternative<Cut>(one) || std::holds_alternative<Aligned>(other) ? one : other;
}

Alignment alignmentOf(const Window& window, Side side, const Bound& bound, const Step& period) {
  if (bound.kind != Bound::Kind::Simple) {
    Alignment all = Aligned{};
    for (const Bound& operand : bound.operands)
      all = bothAligned(all, alignmentOf(window, side, operand, period));
    return all;
  }
  const std::optional<Curve> edge = Curve::threshold(window, side, bound);
  if (!edge)
    return Undecided{};
  const Curve start = edge->then(period);
  if (bound.anchor.kind == Anchor::Kind::Literal) {
    const Instant time = edge->at(bound.anchor.literal);
    return time == start.at(bound.anchor.literal) ? Alignment(Aligned{}) : Cut{side, kSampleRun, time};
  }
  const Curve::Spread offset = Curve::spread(*edge, start);
  if (offset.greatest == Duration::zero())
    return offset.exhaustive ? Alignment(Aligned{}) : Undecided{};
  const Instant morning = kSampleRun + std::chrono::hours(10) + std::chrono::minutes(30);
  const Instant run = edge->at(morning) != start.at(morning) ? morning : offset.greatestAt;
  return Cut{side, Curve::of(bound.anchor).at(run), edge->at(run)};
}

Alignment alignmentOf(const Window& window, const Step& period) {
  Alignment all = Aligned{};
  for (const Side side : {Side::Lower, Side::Upper}) {
    if (const std::optional<Edge>& edge = edgeOf(window, side))
      all = bothAligned(all, alignmentOf(window, side, edge->bound, period));
  }
  return all;
}

std::optional<Reach> reachOf(const Window& window, const Bound& bound) {
  if (bound.kind == Bound::Kind::Simple) {
    const std::optional<Curve> edge = Curve::threshold(window, Side::Lower, bound);
    if (!edge || bound.anchor.kind == Anchor::Kind::Literal)
      return std::nullopt;
    const Curve::Spread behind = Curve::spread(Curve::of(bound.anchor), *edge);
    return behind.exhaustive ? std::optional(Reach{behind.least, behind.greatest}) : std::nullopt;
  }
  const bool latest = bound.kind == Bound::Kind::Greatest;
  std::optional<Reach> all;
  for (const Bound& operand : bound.operands) {
    if (latest && operand.kind == Bound::Kind::Simple && operand.anchor.kind == Anchor::Kind::Literal)
      continue;
    const std::optional<Reach> reach = reachOf(window, operand);
    if (!reach)
      return std::nullopt;
    const auto pick = [latest](Duration one, Duration other) { return (one < other) == latest ? one : other; };
    all = all ? Reach{pick(all->least, reach->least), pick(all->greatest, reach->greatest)} : *reach;
  }
  return all;
}

}  // namespace

Alignment alignedTo(const Window& window, TimeUnit unit, std::chrono::weekday weekStart) {
  const Step period = Step::floor(unit, weekStart);
  const std::vector<Window> readings = readingsOf(withoutLeadingUnknownZones(window));
  const Alignment first = alignmentOf(readings.front(), period);
  return readings.size() == 1 || alignmentOf(readings.back(), period).index() == first.index() ? first : Undecided{};
}

Extent extentAt(const Window& window, Instant now) {
  const Window typed = readingsOf(window).back();
  const auto limit = [&](Side side) -> std::optional<Instant> {
    const std::optional<Edge>& edge = edgeOf(typed, side);
    if (!edge)
      return std::nullopt;
    return fold(edge->bound, now, [&](const Bound& simple) { return Curve::threshold(typed, side, simple); });
  };
  return {.begin = limit(Side::Lower), .end = limit(Side::Upper)};
}

std::optional<Reach> lookback(const Window& window) {
  const auto moves = [](const Anchor& anchor) { return anchor.kind != Anchor::Kind::Literal; };
  if (!window.lower || std::ranges::count_if(window.lower->bound.anchors(), moves) != 1)
    return std::nullopt;
  std::optional<Reach> all;
  for (const Window& reading : readingsOf(withoutLeadingUnknownZones(window))) {
    const std::optional<Reach> reach = reading.lower ? reachOf(reading, reading.lower->bound) : std::nullopt;
    if (!reach)
      return std::nullopt;
    all = all ? Reach{std::min(all->least, reach->least), std::max(all->greatest, reach->greatest)} : *reach;
  }
  return all;
}

}  // namespace inclint::time
