#pragma once

#include <string>

namespace inclint::cli {

inline std::string version() {
  return INCLINT_VERSION;
}

}  // namespace inclint::cli
