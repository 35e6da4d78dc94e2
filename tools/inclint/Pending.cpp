#include "tools/inclint/Commands.h"
#include "tools/inclint/Failure.h"

namespace inclint::cli {

[[gnu::weak]] ExitCode runCompile(const CompileOptions&) {
  throw Failure("`compile` is not built yet");
}

[[gnu::weak]] ExitCode runExplain(const ExplainOptions&) {
  throw Failure("`explain` is not built yet");
}

}  // namespace inclint::cli
