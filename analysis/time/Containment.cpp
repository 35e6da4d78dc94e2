#include "analysis/time/Containment.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/time/Curve.h"

namespace inclint::time {
namespace {

constexpr Instant kFarPast = std::chrono::sys_days(std::chrono::year(1971) / 1 / 1);
constexpr Instant kFarFuture = std::chrono::sys_days(std::chrono::year(2100) / 1 / 1);

bool isLiteral(const Bound& bound) {
  return bound.kind == Bound::Kind::Simple && bound.anchor.kind == Anchor::Kind::Literal;
}

bool movesWithRun(const std::optional<Edge>& edge) {
  return edge && std::ranges::any_of(edge->bound.anchors(),
                                     [](const Anchor& anchor) { return anchor.kind != Anchor::Kind::Literal; });
}

/// The verdict when each of two conditions must cover.
Containment bothCover(const Containment& one, const Containment& other) {
  const auto* first = std::get_if<Depends>(&one);
  const auto* second = std::get_if<Depends>(&other);
  if (first && second)
    return first->margin <= second->margin ? one : other;
  if (std::holds_alternative<Gap>(one) || std::holds_alternative<Covers>(other))
    return one;
  return std::holds_alternative<Gap>(other) || !first ? other : one;
}

/// The verdict when it is enough that one of two conditions covers. A gap is still to be confirmed.
Containment eitherCovers(const Containment& one, const Containment& other) {
  if (std::holds_alternative<Covers>(one) || std::holds_alternative<Covers>(other))
    return Covers{};
  if (std::holds_alternative<Undecided>(one) || std::holds_alternative<Undecided>(other))
    return Undecided{};
  const auto* first = std::get_if<Depends>(&one);
  const auto* second = std::get_if<Depends>(&other);
  if (first || second)
    return first && (!second || first->margin >= second->margin) ? one : other;
  const Gap& oneGap = std::get<Gap>(one);
  const Gap& otherGap = std::get<Gap>(other);
  return Gap{.runTime = std::max(oneGap.runTime, otherGap.runTime), .everyRun = oneGap.everyRun && otherGap.everyRun};
}

/// The roundest value in `[begin, end)`, at the end nearest to the rows that are covered.
Instant roundestIn(const Extent& missed, Side side, const Window& window) {
  for (const TimeUnit unit : {TimeUnit::Day, TimeUnit::Hour, TimeUnit::Minute, TimeUnit::Second}) {
    const TimeUnit step = std::max(unit, window.grain);
    if (side == Side::Lower && missed.end) {
      if (const Instant row = floorTo(*missed.end - kTick, step, window.weekStart);
          !missed.begin || row >= *missed.begin)
        return row;
    } else if (missed.begin) {
      if (const Instant row = ceilTo(*missed.begin, step, window.weekStart); !missed.end || row < *missed.end)
        return row;
    }
  }
  return missed.begin.value_or(kSampleRun);
}

/// Compares one side of two windows whose column has one known grain.
class SideComparison {
 public:
  SideComparison(Window outer, Window inner, Side side)
      : outer_(std::move(outer)), inner_(std::move(inner)), side_(side) {
    std::optional<Edge>& outerEdge = side == Side::Lower ? outer_.lower : outer_.upper;
    std::optional<Edge>& innerEdge = side == Side::Lower ? inner_.lower : inner_.upper;
    if (outerEdge && innerEdge) {
      cancelUnknownZones(*outerEdge, *innerEdge);
    } else if (outerEdge) {
      // No zone moves an edge far enough to cover an open window.
      Edge copy = *outerEdge;
      cancelUnknownZones(*outerEdge, copy);
    }
  }

  Containment run() const {
    const std::optional<Edge>& outer = edgeOf(outer_, side_);
    const std::optional<Edge>& inner = edgeOf(inner_, side_);
    if (!outer || outer == inner)
      return Covers{};
    const Containment verdict = compare(outer->bound, inner ? &inner->bound : nullptr);
    const auto* gap = std::get_if<Gap>(&verdict);
    return gap ? confirm(*gap) : verdict;
  }

 private:
  /// `inner` is null where that window is open. A gap has only its run time and `everyRun`.
  Containment compare(const Bound& outer, const Bound* inner) const {
    const Bound::Kind narrowing = side_ == Side::Lower ? Bound::Kind::Greatest : Bound::Kind::Least;
    const bool innerIsSimple = !inner || inner->kind == Bound::Kind::Simple;
    if (outer.kind == Bound::Kind::Simple && innerIsSimple)
      return compareSimple(outer, inner);
    // Splitting into conditions that must all hold loses nothing, so it comes first.
    const bool innerWidens = !innerIsSimple && inner->kind != narrowing;
    const bool splitOuter = outer.kind == narrowing || (outer.kind != Bound::Kind::Simple && !innerWidens);
    const bool needsAll = splitOuter ? outer.kind == narrowing : innerWidens;
    std::optional<Containment> verdict;
    for (const Bound& operand : (splitOuter ? outer : *inner).operands) {
      const Containment next = splitOuter ? compare(operand, inner) : compare(outer, &operand);
      verdict = !verdict ? next : (needsAll ? bothCover : eitherCovers)(*verdict, next);
    }
    return verdict.value_or(Undecided{});
  }

  Containment compareSimple(const Bound& outer, const Bound* inner) const {
    if (isLiteral(outer) &&
        (side_ == Side::Lower ? outer.anchor.literal < kFarPast : outer.anchor.literal >= kFarFuture))
      return Covers{};
    const std::optional<Curve> outerCurve = Curve::threshold(outer_, side_, outer);
    if (!inner)
      return outerCurve ? Containment(Gap{.runTime = kSampleRun, .everyRun = true}) : Undecided{};
    const std::optional<Curve> innerCurve = Curve::threshold(inner_, side_, *inner);
    if (!outerCurve || !innerCurve)
      return Undecided{};
    if (isLiteral(outer) || isLiteral(*inner))
      return compareWithLiteral(outer, *outerCurve, *inner, *innerCurve);

    const Curve& later = side_ == Side::Lower ? *outerCurve : *innerCurve;
    const Curve& earlier = side_ == Side::Lower ? *innerCurve : *outerCurve;
    const Curve::Spread excess = Curve::spread(later, earlier);
    if (!sameAnchor(outer.anchor, inner->anchor))
      return Depends{.outer = outer.anchor, .inner = inner->anchor, .margin = -excess.greatest};
    if (excess.greatest <= Duration::zero())
      return excess.exhaustive ? Containment(Covers{}) : Undecided{};
    return Gap{.runTime = plainestRun(later, earlier, excess.greatestAt),
               .everyRun = excess.exhaustive && excess.least > Duration::zero()};
  }

  /// Judges by a run so late that a moving edge has passed the literal.
  Containment compareWithLiteral(const Bound& outer, const Curve& outerCurve, const Bound& inner,
                                 const Curve& innerCurve) const {
    const Instant literal = (isLiteral(outer) ? outer : inner).anchor.literal;
    Instant run = kSampleRun;
    if (isLiteral(outer) != isLiteral(inner) && literal < kFarFuture) {
      const Instant passed = shift((isLiteral(outer) ? outerCurve : innerCurve).at(literal), TimeUnit::Day, 1);
      while (run < kFarFuture && (isLiteral(outer) ? innerCurve : outerCurve).at(run) <= passed)
        run = shift(run, TimeUnit::Year, 1);
    }
    const Instant outerTime = outerCurve.at(isLiteral(outer) ? outer.anchor.literal : run);
    const Instant innerTime = innerCurve.at(isLiteral(inner) ? inner.anchor.literal : run);
    if (side_ == Side::Lower ? outerTime <= innerTime : innerTime <= outerTime)
      return Covers{};
    return Gap{.runTime = run, .everyRun = true};
  }

  /// A run with a gap at a time that reads well, and in which the gap is more than a tick if it ever is.
  static Instant plainestRun(const Curve& later, const Curve& earlier, Instant worst) {
    const Duration enough = std::min<Duration>(later.at(worst) - earlier.at(worst), std::chrono::seconds(1));
    for (const Instant run : {kSampleRun, shift(kSampleRun, TimeUnit::Hour, 12), floorTo(worst, TimeUnit::Day),
                              floorTo(worst, TimeUnit::Hour), floorTo(worst, TimeUnit::Minute)}) {
      if (later.at(run) - earlier.at(run) >= enough)
        return run;
    }
    return worst;
  }

  /// Finds the rows that the run misses, on the whole windows. The inner one may be empty there.
  Containment confirm(Gap gap) const {
    const Extent outer = extentAt(outer_, gap.runTime);
    Extent missed = extentAt(inner_, gap.runTime);
    if (side_ == Side::Lower && outer.begin)
      missed.end = std::min(missed.end.value_or(Instant::max()), *outer.begin);
    else if (side_ == Side::Upper && outer.end)
      missed.begin = std::max(missed.begin.value_or(Instant::min()), *outer.end);
    else
      return Undecided{};
    if (missed.begin && missed.end && *missed.begin >= *missed.end)
      return Undecided{};

    gap.side = side_;
    gap.rowTime = roundestIn(missed, side_, inner_);
    if (holds(inner_, gap.runTime, gap.rowTime) == false || holds(outer_, gap.runTime, gap.rowTime) == true)
      return Undecided{};
    gap.dates = inner_.grain >= TimeUnit::Day;
    const Instant today = gap.dates ? floorTo(gap.runTime, TimeUnit::Day) : gap.runTime;
    if (missed.begin && movesWithRun(side_ == Side::Lower ? inner_.lower : outer_.upper))
      gap.oldest = today - *missed.begin;
    if (missed.end && movesWithRun(side_ == Side::Lower ? outer_.lower : inner_.upper))
      gap.youngest = today - (gap.dates ? shift(*missed.end, inner_.grain, -1) : *missed.end);
    return gap;
  }

  Window outer_;
  Window inner_;
  Side side_;
};

/// A witness among dates is a timestamp too, so the verdict for dates stands when the two agree.
Containment agreedVerdict(const Containment& dates, const Containment& timestamps) {
  if (dates.index() != timestamps.index())
    return Undecided{};
  return bothCover(dates, timestamps);
}

/// What either window knows of their column holds for both.
Window withColumnOf(Window window, const Window& other) {
  if (window.type == ColumnType::Unknown)
    window.type = other.type;
  if (other.grain > window.grain) {
    window.grain = other.grain;
    window.weekStart = other.weekStart;
  }
  return window;
}

Containment containsOnSide(const std::vector<Window>& outers, const std::vector<Window>& inners, Side side) {
  const Containment first = SideComparison(outers.front(), inners.front(), side).run();
  return outers.size() == 1 ? first : agreedVerdict(first, SideComparison(outers.back(), inners.back(), side).run());
}

}  // namespace

Containment contains(const Window& outer, const Window& inner) {
  if ((!outer.lower || outer.lower == inner.lower) && (!outer.upper || outer.upper == inner.upper))
    return Covers{};
  const Window typedInner = withColumnOf(inner, outer);
  Window typedOuter = withColumnOf(outer, inner);
  typedOuter.type = typedInner.type;
  const std::vector<Window> outers = readingsOf(typedOuter);
  const std::vector<Window> inners = readingsOf(typedInner);
  Containment lower = containsOnSide(outers, inners, Side::Lower);
  if (std::holds_alternative<Gap>(lower) || std::holds_alternative<Depends>(lower))
    return lower;
  return bothCover(lower, containsOnSide(outers, inners, Side::Upper));
}

}  // namespace inclint::time
