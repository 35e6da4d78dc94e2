#pragma once

#include <cstdint>
#include <string>

#include "tools/driver/projects/Options.h"

namespace inclint::cli {

/// What `init` did.
struct FirstSettings {
  enum class Outcome : std::uint8_t { Written, AdapterSet, Left };

  std::string path;
  Outcome outcome = Outcome::Written;
  bool lacksAdapter = false;  ///< The file was written, and no profile names the adapter of one of the projects.
  std::string baseline;       ///< The one that the file names, if any.
};

/// Writes `.inclint.yml` for the projects that `options` means, unless they have one. Throws `Failure`.
FirstSettings writeFirstSettings(const ProjectOptions& options);

}  // namespace inclint::cli
