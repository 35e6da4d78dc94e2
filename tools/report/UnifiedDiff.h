#pragma once

#include <string>
#include <string_view>

namespace inclint::report {

/// The change as a patch that `git apply` takes. It is short, and quick to make, when the texts differ in few lines.
std::string unifiedDiff(const std::string& path, std::string_view before, std::string_view after);

}  // namespace inclint::report
