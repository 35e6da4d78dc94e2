#include "analysis/time/Curve.h"

#include <algorithm>
#include <map>
#include <memory>
#include <mutex>
#include <shared_mutex>
#include <utility>

#include "analysis/time/Allowance.h"
#include "frontend/basic/Limits.h"

namespace inclint::time {
namespace {

constexpr std::size_t kKeptAnswers = 4096;
/// Two curves with more moves between them are given fewer pieces, so that a sweep takes no longer.
constexpr std::size_t kMovesAtMostPieces = 32;
/// What it takes to make a curve and look its answer up, in steps of an `Allowance`.
constexpr std::size_t kStepsPerCurve = 25;

bool isZoneStep(const Step& step) {
  return step.kind == Step::Kind::ToZone || step.kind == Step::Kind::FromZone;
}

Instant nextBoundary(Instant time, TimeUnit unit, std::chrono::weekday weekStart = std::chrono::Monday) {
  return shift(floorTo(time, unit, weekStart), unit, 1);
}

void makeWatermarksDates(Bound& bound) {
  if (bound.anchor.kind == Anchor::Kind::Watermark)
    bound.anchor.grain = std::max(bound.anchor.grain, TimeUnit::Day);
  for (Bound& operand : bound.operands)
    makeWatermarksDates(operand);
}

void collectStepLists(Bound& bound, std::vector<std::vector<Step>*>& lists) {
  if (bound.kind == Bound::Kind::Simple)
    lists.push_back(&bound.steps);
  for (Bound& operand : bound.operands)
    collectStepLists(operand, lists);
}

bool isUnknownZone(const Step& step) {
  return isZoneStep(step) && !Zone::find(step.zone);
}

void cancelInAll(const std::vector<std::vector<Step>*>& lists) {
  const std::vector<Step>& first = *lists.front();
  const std::vector<Step> prefix(first.begin(), std::find_if(first.rbegin(), first.rend(), isUnknownZone).base());
  const auto keepsEveryTime = [](const Step& step) { return step.kind == Step::Kind::Shift || isZoneStep(step); };
  const auto startsWithPrefix = [&](const std::vector<Step>* steps) {
    return steps->size() >= prefix.size() && std::equal(prefix.begin(), prefix.end(), steps->begin());
  };
  if (!std::ranges::all_of(prefix, keepsEveryTime) || !std::ranges::all_of(lists, startsWithPrefix))
    return;
  for (std::vector<Step>* steps : lists) {
    const auto end = steps->begin() + static_cast<std::ptrdiff_t>(prefix.size());
    steps->erase(std::remove_if(steps->begin(), end, isUnknownZone), end);
  }
}

}  // namespace

Instant Curve::Move::apply(Instant time) const {
  switch (kind) {
    case Kind::Shift: return shift(time, unit, amount);
    case Kind::Unshift: {
      const Instant back = shift(time, unit, -amount);
      return shift(back, unit, amount) < time ? nextBoundary(back, TimeUnit::Month) : back;
    }
    case Kind::Floor: return floorTo(time, unit, std::chrono::weekday(weekStart));
    case Kind::Ceil: return ceilTo(time, unit, std::chrono::weekday(weekStart));
    case Kind::ToZone: return zone ? zone->toLocal(time) : time;
    case Kind::FromZone: return zone ? zone->toUtc(time) : time;
  }
  return time;
}

std::optional<Instant> Curve::Move::nextBreak(Instant time) const {
  switch (kind) {
    case Kind::Shift:
    case Kind::Unshift:
      return unit >= TimeUnit::Month ? std::optional(nextBoundary(time, TimeUnit::Day)) : std::nullopt;
    case Kind::Floor: return nextBoundary(time, unit, std::chrono::weekday(weekStart));
    case Kind::Ceil: return apply(time) + kTick;
    case Kind::ToZone: return zone && zone->changes() ? std::optional(zone->nextChange(time)) : std::nullopt;
    case Kind::FromZone: return zone && zone->changes() ? std::optional(zone->nextLocalChange(time)) : std::nullopt;
  }
  return std::nullopt;
}

bool Curve::append(const Step& step) {
  switch (step.kind) {
    case Step::Kind::Shift: moves_.push_back({.unit = step.unit, .amount = step.amount}); return true;
    case Step::Kind::Floor:
    case Step::Kind::Ceil:
      if (step.unit != TimeUnit::Microsecond) {
        moves_.push_back({.kind = step.kind == Step::Kind::Floor ? Move::Kind::Floor : Move::Kind::Ceil,
                          .unit = step.unit,
                          .weekStart = step.weekStart.c_encoding()});
      }
      return true;
    case Step::Kind::ToZone:
    case Step::Kind::FromZone:
      moves_.push_back({.kind = step.kind == Step::Kind::ToZone ? Move::Kind::ToZone : Move::Kind::FromZone,
                        .zone = Zone::find(step.zone)});
      return moves_.back().zone.has_value();
  }
  return false;
}

bool Curve::appendInverse(const Step& step) {
  switch (step.kind) {
    case Step::Kind::Shift: {
      // Keeps the negation defined; `shift` stops at the year 9999 long before.
      const std::int64_t amount = std::max(step.amount, -INT64_MAX);
      if (step.unit < TimeUnit::Month)
        return append(Step::shift(step.unit, -amount));
      moves_.push_back({.kind = Move::Kind::Unshift, .unit = step.unit, .amount = amount});
      return true;
    }
    case Step::Kind::Floor: return append(Step::ceil(step.unit, step.weekStart));
    case Step::Kind::Ceil:
      return append(Step::shift(TimeUnit::Microsecond, -1)) && append(Step::floor(step.unit, step.weekStart)) &&
             append(Step::shift(TimeUnit::Microsecond, 1));
    case Step::Kind::ToZone: return append(Step::fromZone(step.zone));
    case Step::Kind::FromZone: return append(Step::toZone(step.zone));
  }
  return false;
}

std::optional<Curve> Curve::of(const std::vector<Step>& steps) {
  Curve curve;
  for (const Step& step : steps) {
    if (!curve.append(step))
      return std::nullopt;
  }
  return curve;
}

Curve Curve::of(const Anchor& anchor) {
  const Curve start = Curve().then(Step::floor(anchor.grain));
  return anchor.kind == Anchor::Kind::BatchEnd ? start.then(Step::shift(anchor.grain, 1)) : start;
}

std::optional<Curve> Curve::of(const Bound& bound) {
  std::optional<Curve> curve = of(bound.steps);
  if (curve) {
    const Curve start = of(bound.anchor);
    curve->moves_.insert(curve->moves_.begin(), start.moves_.begin(), start.moves_.end());
  }
  return curve;
}

std::optional<Curve> Curve::threshold(const Window& window, Side side, const Bound& bound) {
  const std::optional<Edge>& edge = edgeOf(window, side);
  std::optional<Curve> curve = of(bound);
  if (!curve || !edge)
    return std::nullopt;
  Allowance::spend(kStepsPerCurve + curve->moves_.size() + edge->columnSteps.size());
  if (edge->strict == (side == Side::Lower))
    curve->append(Step::shift(TimeUnit::Microsecond, 1));
  for (auto step = edge->columnSteps.rbegin(); step != edge->columnSteps.rend(); ++step) {
    if (!curve->appendInverse(*step))
      return std::nullopt;
  }
  curve->append(Step::ceil(window.grain, window.weekStart));
  return curve;
}

Curve Curve::then(const Step& calendarStep) const {
  Curve curve = *this;
  curve.append(calendarStep);
  return curve;
}

Curve::Piece Curve::trace(Instant anchor) const {
  Piece piece{.value = anchor};
  bool moving = true;
  for (const Move& move : moves_) {
    if (const auto next = moving ? move.nextBreak(piece.value) : std::nullopt)
      piece.length = std::min(piece.length, std::max(*next - piece.value, kTick));
    moving = moving && move.kind != Move::Kind::Floor && move.kind != Move::Kind::Ceil;
    piece.value = move.apply(piece.value);
  }
  return piece;
}

Duration Curve::cycleOf(const Curve& left, const Curve& right) {
  TimeUnit coarsestFixed = TimeUnit::Microsecond;
  bool months = false;
  bool summers = false;
  for (const Curve* curve : {&left, &right}) {
    for (const Move& move : curve->moves_) {
      months = months || move.unit >= TimeUnit::Month;
      summers = summers || (move.zone && move.zone->changes());
      if (move.unit < TimeUnit::Month && (move.kind == Move::Kind::Floor || move.kind == Move::Kind::Ceil))
        coarsestFixed = std::max(coarsestFixed, move.unit);
    }
  }
  // Dates fall on the same weekdays again after 28 years, and clocks change on Sundays.
  if (months)
    return shift(kSampleRun, TimeUnit::Year, summers || coarsestFixed == TimeUnit::Week ? 28 : 4) - kSampleRun;
  return (summers ? shift(kSampleRun, TimeUnit::Week, 54) : shift(kSampleRun, coarsestFixed, 1)) - kSampleRun;
}

Curve::Spread Curve::sweep(const Curve& left, const Curve& right) {
  Spread spread{.least = Duration::max(), .greatest = Duration::min()};
  const auto record = [&](Instant anchor, Duration difference) {
    spread.least = std::min(spread.least, difference);
    if (difference > spread.greatest) {
      spread.greatest = difference;
      spread.greatestAt = anchor;
    }
  };
  const Instant end = kSampleRun + cycleOf(left, right);
  const std::size_t moves = std::max(left.moves_.size() + right.moves_.size(), kMovesAtMostPieces);
  const std::size_t pieces = std::max<std::size_t>(limits::kCurvePieces * kMovesAtMostPieces / moves, 1);
  Instant anchor = kSampleRun;
  for (; anchor < end && spread.pieces < pieces; ++spread.pieces) {
    const Piece one = left.trace(anchor);
    const Piece other = right.trace(anchor);
    record(anchor, one.value - other.value);
    anchor += std::min({one.length, other.length, end - anchor});
    record(anchor - kTick, left.at(anchor - kTick) - right.at(anchor - kTick));
  }
  spread.exhaustive = anchor >= end;
  return spread;
}

Curve::Spread Curve::spread(const Curve& left, const Curve& right) {
  if (left == right)
    return {.greatestAt = kSampleRun};
  static std::shared_mutex mutex;
  static std::map<std::pair<Curve, Curve>, std::shared_ptr<const Spread>> answers;
  static std::size_t room = kKeptAnswers;
  const auto paid = [&](const std::shared_ptr<const Spread>& answer) {
    Allowance::spendOnce(answer, answer->pieces * (left.moves_.size() + right.moves_.size()));
    return *answer;
  };
  std::pair question(left, right);
  {
    const std::shared_lock lock(mutex);
    if (const auto found = answers.find(question); found != answers.end())
      return paid(found->second);
  }
  auto answer = std::make_shared<const Spread>(sweep(left, right));
  const std::scoped_lock lock(mutex);
  if (answers.size() >= room) {
    // An answer that an allowance holds must stay, or it would be paid for twice.
    std::erase_if(answers, [](const auto& entry) { return entry.second.use_count() == 1; });
    room = std::max(kKeptAnswers, 2 * answers.size());
  }
  return paid(answers.emplace(std::move(question), std::move(answer)).first->second);
}

const std::optional<Edge>& edgeOf(const Window& window, Side side) {
  return side == Side::Lower ? window.lower : window.upper;
}

std::vector<Window> readingsOf(const Window& window) {
  if (window.type == ColumnType::Timestamp)
    return {window};
  Window dates = window;
  dates.grain = std::max(window.grain, TimeUnit::Day);
  if (window.type == ColumnType::Date)
    return {dates};
  // Nothing is known of the stored column either, and it is of the same type as the one that it is compared with.
  for (std::optional<Edge>* edge : {&dates.lower, &dates.upper}) {
    if (*edge)
      makeWatermarksDates((*edge)->bound);
  }
  return {dates, window};
}

void cancelUnknownZones(Edge& left, Edge& right) {
  std::vector<std::vector<Step>*> lists;
  collectStepLists(left.bound, lists);
  collectStepLists(right.bound, lists);
  cancelInAll(lists);
  cancelInAll({&left.columnSteps, &right.columnSteps});
}

}  // namespace inclint::time
