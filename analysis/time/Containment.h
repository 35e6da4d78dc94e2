#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <variant>

#include "analysis/time/Bound.h"

/// Questions about windows that hold for every run. All are thread-safe, and none reads the clock or the machine's
/// zone database. Under an `Allowance`, each may throw `Allowance::Spent`.
///
/// - A literal is taken to lie in the past, unless it is in the year 2100 or later. An outer window that starts in
///   1970 or earlier, or ends in 2100 or later, is open on that side.
/// - A column of unknown type is tried as a date and as a timestamp, and the two answers must agree.
/// - A zone that `Zone.h` does not know cancels only against itself.
/// - Where a step on the column runs backwards (a month added to the 31st, the hour that repeats in autumn), the window
///   is taken to run from the first value that passes.
namespace inclint::time {

enum class Side : std::uint8_t { Lower, Upper };

struct Covers {};
struct Undecided {};

/// A run in which the inner window holds rows that the outer one lacks.
struct Gap {
  Side side = Side::Lower;
  Instant runTime;  ///< The value of the anchor: the clock, or else the watermark, batch or parameter.
  Instant rowTime;
  /// The ages of the rows that this run misses, negative for rows after the anchor. One is absent where the inner
  /// window is open or ends at a literal.
  std::optional<Duration> youngest;
  std::optional<Duration> oldest;
  bool everyRun = false;  ///< Otherwise only at some times of the day, week or year.
  bool dates = false;     ///< Rows are whole days.
};

/// The windows count from different anchors, so the answer depends on how far these drift apart.
struct Depends {
  Anchor outer;
  Anchor inner;
  /// A gap opens once the inner anchor is more than this behind the outer one (ahead of it, on the upper side).
  /// Negative when there is a gap even with the anchors level.
  Duration margin{};
};

using Containment = std::variant<Covers, Gap, Depends, Undecided>;

/// Whether every row of `inner` is in `outer`, both being on one column. Trouble on the lower side is reported first.
/// Equal bounds cover each other.
Containment contains(const Window& outer, const Window& inner);

struct Aligned {};

/// A run in which an edge of the window falls inside a period.
struct Cut {
  Side side = Side::Lower;
  Instant runTime;
  Instant edgeTime;  ///< The first value inside a lower edge, or the first past an upper one.
};

using Alignment = std::variant<Aligned, Cut, Undecided>;

/// Whether the window holds each `unit` of the underlying column wholly or not at all.
Alignment alignedTo(const Window& window, TimeUnit unit, std::chrono::weekday weekStart = std::chrono::Monday);

/// The column values `[begin, end)` that a run at `now` lets through. A side that is open, or in a zone that is not
/// known, is absent. A column of unknown type is read as a timestamp.
struct Extent {
  std::optional<Instant> begin;
  std::optional<Instant> end;
};

Extent extentAt(const Window& window, Instant now);

/// How far the first value of a window lies behind its anchor, over all runs.
struct Reach {
  Duration least{};
  Duration greatest{};
};

/// Zero for `>= max(ts)`, and negative for `> max(ts)`. Empty unless the lower edge counts from one moving anchor,
/// beside any literals that it is combined with by `greatest`.
std::optional<Reach> lookback(const Window& window);

}  // namespace inclint::time
