#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace inclint::dbt {

/// The target that a project is read with, and why.
struct Target {
  enum class Source : std::uint8_t {
    None,         ///< `target.name` is unknown.
    Given,        ///< By `ProjectOptions::target`.
    Environment,  ///< By `DBT_TARGET`.
    Profile,      ///< The profile shows it to be production.
    Templates,    ///< The templates do.
    Default,      ///< It is the profile's default.
  };

  std::string name;
  Source source = Source::None;
  std::vector<std::string> inProfile;  ///< All of the profile's targets.

  bool isSetByUser() const { return source == Source::Given || source == Source::Environment; }
};

}  // namespace inclint::dbt
