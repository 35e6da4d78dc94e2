#include <algorithm>

#include "frontend/basic/Format.h"
#include "tools/driver/runs/VerifyRun.h"
#include "tools/inclint/Commands.h"
#include "tools/inclint/Console.h"
#include "tools/verify/Report.h"

namespace inclint::cli {

ExitCode runVerify(VerifyOptions options) {
  options.project.onProgress = progressOnConsole("verifying");
  const VerifyRun run = verifyProjects(options);
  for (const std::string& warning : run.warnings)
    tell("warning", warning);
  for (const std::string& fault : run.faults)
    tell("error", fault);
  if (run.models.empty() && options.base.empty())
    tell("warning", "no enabled incremental model is selected");
  print(options.json ? verify::asJson(run.models) : verify::asText(run.models, outputPalette()));
  if (!options.out.empty())
    tell("note", format("wrote {} to {}", report::counted(writeCounterexamples(run, options), "script"), options.out));
  const bool fails = std::ranges::any_of(run.models, [&](const verify::Verification& model) {
    return model.verdict == verify::Verdict::Breaks ||
           (options.requireVerified && model.verdict == verify::Verdict::Unsupported);
  });
  return fails || !run.faults.empty() ? ExitCode::Findings : ExitCode::Clean;
}

}  // namespace inclint::cli
