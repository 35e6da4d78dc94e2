#pragma once

#include <cstdint>
#include <string>

#include "frontend/basic/Span.h"

namespace inclint {

/// Something wrong with the input. Phases return these as data.
struct Error {
  enum class Kind : std::uint8_t {
    Template,    ///< dbt could not render it either.
    Yaml,        ///< dbt could not load it either.
    Unreadable,  ///< The file cannot be read, or is not UTF-8.
    Limit,       ///< Past one of inclint's own limits; dbt might accept it.
    Usage,       ///< The command line or inclint's own configuration.
  };

  Kind kind = Kind::Usage;
  std::string message;
  Location location;
};

}  // namespace inclint
