#pragma once

#include <string_view>

namespace inclint::dbt {

/// Where `dbt deps` puts packages, unless `packages-install-path` says otherwise.
constexpr std::string_view kInstallFolder = "dbt_packages";

/// Whether a folder holds installed packages by its name alone, for where no open project can say.
constexpr bool isInstallFolderName(std::string_view name) {
  return name == kInstallFolder || name == "dbt_modules";  // The name before dbt 1.0.
}

}  // namespace inclint::dbt
