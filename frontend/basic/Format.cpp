#define FMT_HEADER_ONLY
#include "frontend/basic/Format.h"

#include <fmt/format.h>

namespace inclint {

std::string formatArguments(fmt::string_view pattern, fmt::format_args arguments) {
  return fmt::vformat(pattern, arguments);
}

}  // namespace inclint
