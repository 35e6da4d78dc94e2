#include "tools/inclint/Completions.h"

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"

namespace inclint::cli {
namespace {

constexpr const char* kBashScript = R"(_inclint() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} flags= words=
  if [[ $COMP_CWORD -eq 1 ]]; then
    flags='--help --version' words='{}'
  else
    case ${{COMP_WORDS[1]}} in
{}    esac
    case "${{COMP_WORDS[1]}} ${{COMP_WORDS[COMP_CWORD-1]}}" in
{}    esac
  fi
  [[ $word == -* ]] && words=$flags
  COMPREPLY=($(compgen -W "$words" -- "$word"))
}}
complete -o default -F _inclint inclint
)";

std::string bashScript(const std::vector<CommandDescription>& commands) {
  std::vector<std::string> names;
  std::string commandCases;
  std::string valueCases;
  for (const CommandDescription& command : commands) {
    names.push_back(command.name);
    std::vector<std::string> flags;
    std::string operands;
    for (const FlagDescription& flag : command.flags) {
      if (flag.name.empty())
        operands = join(flag.choices, " ");
      else
        flags.push_back("--" + flag.name);
      if (!flag.name.empty() && !flag.choices.empty())
        valueCases += format("      '{} --{}') words='{}' ;;\n", command.name, flag.name, join(flag.choices, " "));
    }
    commandCases += format("      {}) flags='{}' words='{}' ;;\n", command.name, join(flags, " "), operands);
  }
  return format(kBashScript, join(names, " "), commandCases, valueCases);
}

std::string fishScript(const std::vector<CommandDescription>& commands) {
  const auto quoted = [](const std::string& text) { return "'" + replaceAll(text, "'", "\\'") + "'"; };
  std::string script;
  for (const CommandDescription& command : commands) {
    script +=
        format("complete -c inclint -n __fish_use_subcommand -f -a {} -d {}\n", command.name, quoted(command.help));
    for (const FlagDescription& flag : command.flags) {
      script += format("complete -c inclint -n '__fish_seen_subcommand_from {}'", command.name);
      if (!flag.name.empty())
        script += format(" -l {}{} -d {}", flag.name, flag.takesValue ? " -r" : "", quoted(flag.help));
      if (!flag.choices.empty())
        script += " -f -a " + quoted(join(flag.choices, " "));
      script += "\n";
    }
  }
  return script;
}

}  // namespace

std::string completionScript(Shell shell, const std::vector<CommandDescription>& commands) {
  switch (shell) {
    case Shell::Bash: return bashScript(commands);
    case Shell::Zsh: return "autoload -U +X bashcompinit && bashcompinit\n" + bashScript(commands);
    case Shell::Fish: return fishScript(commands);
  }
  return {};
}

}  // namespace inclint::cli
