#include <gtest/gtest.h>

#include <array>
#include <map>
#include <random>
#include <vector>

#include "analysis/time/Containment.h"
#include "analysis/time/Describe.h"

// Verdicts on random windows are checked by applying the windows, as SQL would, to rows in particular runs.
namespace inclint::time {
namespace {

using std::chrono::hours;
using std::chrono::minutes;

class RandomWindows {
 public:
  explicit RandomWindows(unsigned seed) : engine_(seed) {}

  /// Not `uniform_int_distribution`, whose numbers differ between libraries.
  int below(int limit) { return static_cast<int>(engine_() % static_cast<unsigned>(limit)); }

  Window window(ColumnType type) {
    Edge edge{.bound = bound(), .strict = below(3) == 0};
    if (below(8) == 0)
      edge.bound = below(2) == 0 ? Bound::least({edge.bound, bound()}) : Bound::greatest({edge.bound, bound()});
    if (below(4) == 0)
      edge.columnSteps = {Step::shift(TimeUnit::Hour, below(5) - 2), rounding()};
    return {.lower = edge, .type = type};
  }

  /// Within two days of a month's end, a leap day or a change of the clocks, and often on or next to an hour.
  Instant run() {
    constexpr std::array kDays = {"2023-03-01", "2024-02-29", "2024-03-31", "2025-03-09", "2025-10-26",
                                  "2026-11-01", "2027-01-01", "2028-03-30", "2031-05-31", "2032-04-09"};
    const Instant day = parseInstant(kDays.at(static_cast<std::size_t>(below(kDays.size())))).value().local;
    return day + hours(below(96) - 48) + (below(2) == 0 ? minutes(below(60)) : minutes(0)) + Duration(below(3) - 1);
  }

 private:
  Bound bound() {
    Bound result = Bound::clock();
    for (int count = 1 + below(3); count > 0; --count)
      result = result.then(step());
    return result;
  }

  Step rounding() {
    constexpr std::array kUnits = {TimeUnit::Day, TimeUnit::Day, TimeUnit::Day, TimeUnit::Week, TimeUnit::Month};
    const TimeUnit unit = kUnits.at(static_cast<std::size_t>(below(kUnits.size())));
    return below(4) == 0 ? Step::ceil(unit) : Step::floor(unit, std::chrono::weekday(static_cast<unsigned>(below(2))));
  }

  Step step() {
    constexpr std::array kZones = {"America/New_York", "Europe/Berlin", "+05:30"};
    const char* zone = kZones.at(static_cast<std::size_t>(below(kZones.size())));
    switch (below(12)) {
      case 0: return Step::shift(TimeUnit::Month, -1);
      case 1: return Step::shift(TimeUnit::Day, -28 - below(4));
      case 2:
      case 3: return Step::shift(TimeUnit::Hour, -below(50));
      case 4:
      case 5:
      case 6: return Step::shift(TimeUnit::Day, -below(3));
      case 7: return below(2) == 0 ? Step::toZone(zone) : Step::fromZone(zone);
      default: return rounding();
    }
  }

  std::mt19937 engine_;
};

/// The first row that passes, found by halving, with none of the normalization that is under test.
Instant firstRow(const Window& window, Instant run) {
  const Duration tick = window.type == ColumnType::Date ? Duration(std::chrono::days(1)) : Duration(1);
  const Edge& edge = window.lower.value();
  const Instant limit = evaluate(edge.bound, run).value();
  Instant fails = floorTo(limit, TimeUnit::Day) - std::chrono::days(40);
  Instant passes = fails + std::chrono::days(80);
  while (passes - fails > tick) {
    const Instant middle = fails + (passes - fails) / tick / 2 * tick;
    const Instant value = evaluate(edge.columnSteps, middle).value();
    (value > limit || (value == limit && !edge.strict) ? passes : fails) = middle;
  }
  return passes;
}

TEST(Property, ContainmentAgreesWithRealRows) {
  RandomWindows random(20240313);
  std::map<std::size_t, int> verdicts;
  constexpr int kTrials = 160;
  for (int trial = 0; trial < kTrials; ++trial) {
    const ColumnType type = random.below(2) == 0 ? ColumnType::Date : ColumnType::Timestamp;
    const Window outer = random.window(type);
    const Window inner = random.window(type);
    SCOPED_TRACE(describe(outer.lower.value().bound) + " against " + describe(inner.lower.value().bound));
    const Containment verdict = contains(outer, inner);
    ++verdicts[verdict.index()];
    const Gap* gap = std::get_if<Gap>(&verdict);
    if (gap) {
      EXPECT_EQ(holds(inner, gap->runTime, gap->rowTime), true);
      EXPECT_EQ(holds(outer, gap->runTime, gap->rowTime), false);
      EXPECT_TRUE(type != ColumnType::Date || gap->rowTime == floorTo(gap->rowTime, TimeUnit::Day));
    }
    if (gap ? !gap->everyRun : !std::holds_alternative<Covers>(verdict))
      continue;
    for (int count = 0; count < 30; ++count) {
      const Instant run = random.run();
      ASSERT_EQ(firstRow(inner, run) < firstRow(outer, run), gap != nullptr) << formatDateTime(run);
    }
  }
  EXPECT_GT(verdicts[Containment(Covers{}).index()], kTrials / 5);
  EXPECT_GT(verdicts[Containment(Gap{}).index()], kTrials / 5);
  EXPECT_LT(verdicts[Containment(Undecided{}).index()], kTrials / 20);
}

TEST(Property, ExtentAlignmentAndReachAgreeWithRealRows) {
  RandomWindows random(20240229);
  for (int trial = 0; trial < 60; ++trial) {
    const Window window = random.window(ColumnType::Timestamp);
    SCOPED_TRACE(describe(window.lower.value().bound));
    const Alignment alignment = alignedTo(window, TimeUnit::Day);
    const Reach reach = lookback(window).value();
    const bool simple = window.lower.value().bound.kind == Bound::Kind::Simple;
    if (const Cut* cut = std::get_if<Cut>(&alignment); cut && simple) {
      EXPECT_EQ(firstRow(window, cut->runTime), cut->edgeTime);
      EXPECT_NE(floorTo(cut->edgeTime, TimeUnit::Day), cut->edgeTime);
    }
    for (int count = 0; count < 30; ++count) {
      const Instant run = random.run();
      const Instant first = firstRow(window, run);
      ASSERT_EQ(extentAt(window, run).begin, first) << formatDateTime(run);
      ASSERT_TRUE(!std::holds_alternative<Aligned>(alignment) || first == floorTo(first, TimeUnit::Day));
      ASSERT_TRUE(reach.least <= run - first && run - first <= reach.greatest) << formatDateTime(run);
    }
  }
}

}  // namespace
}  // namespace inclint::time
