#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace inclint::cli {

/// "unknown rule `x`; did you mean `y`?", or with all the known names if none is near and they are few.
std::string unknownName(std::string_view kind, std::string_view name, const std::vector<std::string>& known);

}  // namespace inclint::cli
