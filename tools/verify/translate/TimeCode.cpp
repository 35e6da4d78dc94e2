#include "tools/verify/translate/TimeCode.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "frontend/basic/Strings.h"

namespace inclint::verify {
namespace {

constexpr std::string_view kEpoch = "epoch";

struct Part {
  std::string_view code;
  TimeUnit unit;
  std::size_t offset;  ///< In "2025-03-14 10:30:00".
  std::size_t size;
};
constexpr Part kParts[] = {{"%S", TimeUnit::Second, 17, 2}, {"%M", TimeUnit::Minute, 14, 2},
                           {"%H", TimeUnit::Hour, 11, 2},   {"%d", TimeUnit::Day, 8, 2},
                           {"%m", TimeUnit::Month, 5, 2},   {"%Y", TimeUnit::Year, 0, 4}};

constexpr std::pair<std::string_view, std::string_view> kDirectives[] = {
    {"%Y", "%Y"}, {"%m", "%m"}, {"%d", "%d"}, {"%H", "%H"},       {"%M", "%M"},
    {"%i", "%M"}, {"%S", "%S"}, {"%s", "%S"}, {"%F", "%Y-%m-%d"}, {"%T", "%H:%M:%S"}};
constexpr std::pair<std::string_view, std::string_view> kWords[] = {
    {"yyyy", "%Y"}, {"hh24", "%H"}, {"hh", "%H"}, {"mi", "%M"}, {"mm", "%m"}, {"dd", "%d"}, {"ss", "%S"}};

}  // namespace

std::optional<std::string> timeCodeOf(std::string_view format) {
  std::string code;
  while (!format.empty()) {
    const auto* directive =
        std::ranges::find_if(kDirectives, [&](const auto& each) { return format.starts_with(each.first); });
    const auto* word = std::ranges::find_if(
        kWords, [&](const auto& each) { return equalsIgnoringCase(format.substr(0, each.first.size()), each.first); });
    std::size_t size = 1;
    if (directive != std::end(kDirectives)) {
      code += directive->second;
      size = directive->first.size();
    } else if (word != std::end(kWords)) {
      // Java writes minutes as Oracle writes months.
      code += word->first == "mm" && code.find("%H") != std::string::npos ? "%M" : word->second;
      size = word->first.size();
    } else if (std::string_view("-/:. _T01").find(format.front()) != std::string_view::npos) {
      code += format.front();
    } else {
      return std::nullopt;
    }
    format.remove_prefix(size);
  }
  return code.find('%') != std::string::npos ? std::optional(code) : std::nullopt;
}

std::string epochCode(std::int64_t ticksPerSecond) {
  return std::string(kEpoch) + std::to_string(ticksPerSecond);
}

std::optional<std::int64_t> ticksPerSecond(std::string_view code) {
  if (!code.starts_with(kEpoch))
    return std::nullopt;
  std::int64_t ticks = 1;
  std::from_chars(code.data() + kEpoch.size(), code.data() + code.size(), ticks);
  return ticks;
}

TimeUnit grainOf(std::string_view code) {
  const auto* part = std::ranges::find_if(kParts, [&](const Part& each) { return code.find(each.code) != code.npos; });
  return part != std::end(kParts) ? part->unit : TimeUnit::Second;
}

std::string encodeTime(Instant time, std::string_view code) {
  const auto seconds = std::chrono::floor<std::chrono::seconds>(time);
  if (const auto ticks = ticksPerSecond(code))
    return std::to_string(seconds.time_since_epoch().count() * *ticks);
  const std::string written = formatDateTime(seconds);
  std::string result(code);
  for (const Part& part : kParts)
    result = replaceAll(result, part.code, written.substr(part.offset, part.size));
  return result;
}

}  // namespace inclint::verify
