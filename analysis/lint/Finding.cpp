#include "analysis/lint/Finding.h"

#include <array>

namespace inclint {

std::string_view nameOf(Severity severity) {
  constexpr std::array<std::string_view, 3> kNames = {"advice", "warning", "error"};
  return kNames.at(static_cast<std::size_t>(severity));
}

std::string_view nameOf(Consequence consequence) {
  constexpr std::array<std::string_view, 7> kNames = {"lost-rows", "duplicated-rows", "stale-rows", "wrong-values",
                                                      "run-fails", "full-scan",       "no-effect"};
  return kNames.at(static_cast<std::size_t>(consequence));
}

std::string_view nameOf(ModelStatus status) {
  constexpr std::array<std::string_view, 4> kNames = {"analyzed", "partial", "failed", "disabled"};
  return kNames.at(static_cast<std::size_t>(status));
}

}  // namespace inclint
