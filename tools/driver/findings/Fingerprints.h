#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>

#include "analysis/lint/Finding.h"

namespace inclint::cli {

/// Gives the findings of one project their fingerprints. Baselines store them, so the recipe must never change.
class Fingerprinter {
 public:
  /// `owner` is the finding's model, or else the path of its file within the project. Findings that are alike are told
  /// apart by their order.
  std::string next(const Finding& finding, std::string_view project, std::string_view owner);

 private:
  std::map<std::uint64_t, std::uint64_t> occurrences_;
};

}  // namespace inclint::cli
