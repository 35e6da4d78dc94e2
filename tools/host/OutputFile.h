#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace inclint::cli {

/// Guards a path that an option writes to, so that a slip on the command line costs no file. Throws `Failure` if there
/// is a file with content that `isOwnKind` does not accept. `kind` completes "it is not ...".
void requireReplaceable(const std::string& path, std::string_view option, std::string_view kind,
                        const std::function<bool(std::string_view)>& isOwnKind);

}  // namespace inclint::cli
