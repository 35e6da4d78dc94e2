#include <algorithm>

#include "frontend/basic/Format.h"
#include "tools/driver/runs/CompileRun.h"
#include "tools/inclint/Commands.h"
#include "tools/inclint/Console.h"

namespace inclint::cli {
namespace {

using codegen::CompiledModel;

void printScripts(const std::vector<CompiledModel>& models, const CompileOptions& options) {
  if (options.json) {
    print(codegen::scriptsAsJson(models));
    return;
  }
  for (const CompiledModel& model : models)
    print((&model == &models.front() ? "" : "\n") + codegen::printScript(model.name, model.script));
}

/// Sums up on standard error what a reader of the output could miss.
ExitCode judgeScripts(const std::vector<CompiledModel>& models, const CompileOptions& options) {
  const auto count = [&](const auto& holds) {
    return static_cast<std::size_t>(
        std::count_if(models.begin(), models.end(), [&](const CompiledModel& model) { return holds(model.script); }));
  };
  const std::size_t refused =
      count([](const codegen::Script& script) { return script.has(codegen::Step::Kind::Error); });
  const std::size_t skipped =
      count([](const codegen::Script& script) { return script.has(codegen::Step::Kind::Skipped); });
  if (models.empty())
    tell("warning", options.batches ? "no enabled microbatch model is selected" : "no enabled model is selected");
  if (skipped > 0)
    tell("warning", format("{} not printed in full; see `-- skipped:`", report::counted(skipped, "model")));
  if (refused > 0)
    tell("error", format("dbt would refuse {}; see `-- error:`", report::counted(refused, "model")));
  if (count([](const codegen::Script& script) { return script.pastLimit; }) > 0)
    return ExitCode::Trouble;
  return refused > 0 ? ExitCode::Findings : ExitCode::Clean;
}

}  // namespace

ExitCode runCompile(CompileOptions options) {
  options.project.onProgress = progressOnConsole("compiling");
  const CompileRun run = compileProjects(options);
  for (const std::string& fault : run.faults)
    tell("error", fault);
  if (options.out.empty()) {
    printScripts(run.models, options);
  } else {
    writeScripts(run, options);
    tell("note", format("wrote {} to {}", report::counted(run.models.size(), "file"), options.out));
  }
  return std::max(judgeScripts(run.models, options), run.faults.empty() ? ExitCode::Clean : ExitCode::Findings);
}

}  // namespace inclint::cli
