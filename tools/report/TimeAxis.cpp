#include "tools/report/TimeAxis.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include "frontend/basic/Format.h"

namespace inclint::report {
namespace {

constexpr std::int64_t kAxisColumns = 64;
/// The scale has at most this many steps, so that the labels of their ticks stay apart.
constexpr std::int64_t kMostTicks = 7;

struct Tick {
  TimeUnit unit;
  std::int64_t amount;
};

constexpr auto kTickSizes = std::to_array<Tick>({{TimeUnit::Hour, 1},
                                                 {TimeUnit::Hour, 3},
                                                 {TimeUnit::Hour, 6},
                                                 {TimeUnit::Day, 1},
                                                 {TimeUnit::Day, 2},
                                                 {TimeUnit::Day, 4},
                                                 {TimeUnit::Day, 7},
                                                 {TimeUnit::Day, 14},
                                                 {TimeUnit::Month, 1},
                                                 {TimeUnit::Month, 3},
                                                 {TimeUnit::Year, 1},
                                                 {TimeUnit::Year, 5},
                                                 {TimeUnit::Year, 20},
                                                 {TimeUnit::Year, 100},
                                                 {TimeUnit::Year, 500},
                                                 {TimeUnit::Year, 2000}});

/// The times that the scale must show: `now`, and the edges near enough not to squeeze the nearer ones out of sight.
std::pair<Instant, Instant> timesToShow(const std::vector<Bar>& bars, Instant now) {
  std::vector<Instant> edges;
  for (const Bar& bar : bars) {
    for (const time::Extent& extent : bar.extents) {
      for (const std::optional<Instant>& edge : {extent.begin, extent.end}) {
        if (edge)
          edges.push_back(*edge);
      }
    }
  }
  const auto distance = [now](Instant time) { return std::chrono::abs(time - now); };
  std::sort(edges.begin(), edges.end(), [&](Instant left, Instant right) { return distance(left) < distance(right); });
  std::pair shown(now, now);
  for (const Instant edge : edges) {
    if (distance(edge) > std::max<time::Duration>((shown.second - shown.first) * 20, std::chrono::days(400)))
      break;
    shown = {std::min(shown.first, edge), std::max(shown.second, edge)};
  }
  return shown;
}

class Scale {
 public:
  Scale(Instant first, Instant last) {
    for (const Tick& size : kTickSizes) {
      unit_ = size.unit;
      // Hours are counted from midnight, so that ticks fall on round ones.
      Instant tick = floorTo(first - time::Duration(1), std::max(size.unit, TimeUnit::Day));
      while (shift(tick, size.unit, size.amount) < first)
        tick = shift(tick, size.unit, size.amount);
      for (ticks_ = {tick}; ticks_.back() <= last && std::ssize(ticks_) <= kMostTicks;)
        ticks_.push_back(shift(ticks_.back(), size.unit, size.amount));
      if (ticks_.back() > last)
        break;
    }
    // Each step is a whole number of columns, so that equal periods are drawn equally long.
    stepColumns_ = kAxisColumns / (std::ssize(ticks_) - 1);
  }

  std::size_t width() const { return static_cast<std::size_t>(stepColumns_ * (std::ssize(ticks_) - 1)) + 1; }

  std::size_t column(Instant time) const {
    if (time <= ticks_.front() || time >= ticks_.back())
      return time <= ticks_.front() ? 0 : width() - 1;
    const auto next = std::upper_bound(ticks_.begin(), ticks_.end(), time);
    const Instant start = *(next - 1);
    return static_cast<std::size_t>(((next - ticks_.begin() - 1) * stepColumns_) +
                                    ((time - start) * stepColumns_ / (*next - start)));
  }

  std::string labels() const {
    std::string line;
    for (const Instant tick : ticks_) {
      const std::string full = formatDateTime(tick);
      const bool timeOfDay = tick != floorTo(tick, TimeUnit::Day);
      line.resize(column(tick), ' ');
      line += unit_ >= TimeUnit::Month ? full.substr(0, unit_ == TimeUnit::Year ? 4 : 7)
                                       : full.substr(timeOfDay ? 11 : 5, 5);
    }
    return line;
  }

  std::string ruler() const {
    std::string line(width(), '-');
    for (const Instant tick : ticks_)
      line[column(tick)] = '+';
    return line;
  }

  std::string draw(const Bar& bar) const {
    std::string line;
    for (const time::Extent& extent : bar.extents) {
      const bool startsBefore = !extent.begin || *extent.begin < ticks_.front();
      const bool endsAfter = !extent.end || *extent.end > ticks_.back();
      const std::size_t begin = startsBefore ? 0 : column(*extent.begin);
      const std::size_t length = std::max(endsAfter ? width() : column(*extent.end), begin + 1) - begin;
      line.resize(std::max(line.size(), begin + length), ' ');
      line.replace(begin, length, length, bar.gap ? '!' : '=');
      if (startsBefore)
        line.front() = '<';
      if (endsAfter)
        line.back() = '>';
    }
    return line;
  }

 private:
  std::vector<Instant> ticks_;  ///< At least two.
  TimeUnit unit_ = TimeUnit::Hour;
  std::int64_t stepColumns_ = 1;
};

std::string axisLine(std::string_view label, const std::string& drawing) {
  return format("{:<9}{}", label, drawing);
}

}  // namespace

std::vector<std::string> drawTimeAxis(const std::vector<Bar>& bars, Instant now, const Palette& palette) {
  const auto [first, last] = timesToShow(bars, now);
  const Scale scale(first, last);
  std::string ruler = scale.ruler();
  ruler.replace(scale.column(now), 1, palette.paint(Ink::Bold, "*"));
  std::vector<std::string> lines = {axisLine("", scale.labels()), axisLine("", ruler)};
  for (const Bar& bar : bars)
    lines.push_back(axisLine(bar.label, palette.paint(bar.gap ? Ink::Red : Ink::Cyan, scale.draw(bar))));
  return lines;
}

}  // namespace inclint::report
