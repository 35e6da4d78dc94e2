#pragma once

#include <string_view>

/// Tells what `lint` wrote, in this release or an earlier one, from a file that is something else.
namespace inclint::report {

/// In any format.
bool isReport(std::string_view text);
/// Even one that a merge conflict or a cut has made unreadable.
bool isBaseline(std::string_view text);

}  // namespace inclint::report
