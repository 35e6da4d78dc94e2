#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace inclint {

/// Case conversion and comparison are for ASCII letters; other bytes stay as they are.
std::string lower(std::string_view text);
std::string upper(std::string_view text);
bool equalsIgnoringCase(std::string_view left, std::string_view right);

std::string_view trim(std::string_view text);
/// Trims, and turns each run of white space into one space.
std::string oneLine(std::string_view text);
std::vector<std::string> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& parts, std::string_view separator);
std::string replaceAll(std::string_view text, std::string_view from, std::string_view to);

/// Names for a message: "`a`", "`a` and `b`", "`a`, `b` and `c`".
std::string quotedList(const std::vector<std::string>& names, std::string_view conjunction = "and");

/// Insertions, deletions, replacements and swaps of neighbours.
std::size_t editDistance(std::string_view left, std::string_view right);
/// The candidate that `name` is most likely a misspelling of, if any is near.
std::optional<std::string> nearest(std::string_view name, const std::vector<std::string>& candidates);

}  // namespace inclint
