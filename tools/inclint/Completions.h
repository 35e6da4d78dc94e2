#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace inclint::cli {

enum class Shell : std::uint8_t { Bash, Zsh, Fish };

struct FlagDescription {
  std::string name;  ///< Without dashes. Empty for the operands.
  std::string help;
  bool takesValue = false;
  std::vector<std::string> choices;  ///< With none, file names are offered.
};

struct CommandDescription {
  std::string name;
  std::string help;
  std::vector<FlagDescription> flags;
};

std::string completionScript(Shell shell, const std::vector<CommandDescription>& commands);

}  // namespace inclint::cli
