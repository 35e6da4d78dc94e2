#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/basic/Calendar.h"

/// A time code says how a time is held as text or a number. It is a pattern of `%Y`, `%m`, `%d`, `%H`, `%M` and `%S`,
/// or "epoch" and the number of ticks in a second: "epoch1000".
namespace inclint::verify {

/// From a format in the style of C, MySQL, Oracle or Java. Empty if it has any other part.
std::optional<std::string> timeCodeOf(std::string_view format);

std::string epochCode(std::int64_t ticksPerSecond);

/// Empty for a pattern.
std::optional<std::int64_t> ticksPerSecond(std::string_view code);

/// The finest unit that the code keeps.
TimeUnit grainOf(std::string_view code);

std::string encodeTime(Instant time, std::string_view code);

}  // namespace inclint::verify
