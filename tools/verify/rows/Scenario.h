#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace inclint::verify {

enum class Scenario : std::uint8_t { InOrder, Rerun, Late, Update, Null, Delete, Duplicate, Outage, EmptyStart };

inline constexpr std::array kScenarios = {Scenario::InOrder,   Scenario::Rerun,  Scenario::Late,
                                          Scenario::Update,    Scenario::Null,   Scenario::Delete,
                                          Scenario::Duplicate, Scenario::Outage, Scenario::EmptyStart};

/// As on the command line: "in-order".
std::string_view nameOf(Scenario scenario);

}  // namespace inclint::verify
