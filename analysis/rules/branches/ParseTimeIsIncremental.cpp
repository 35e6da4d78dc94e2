#include "analysis/facts/template/Branches.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// dbt keeps the config that it saw while parsing, when `is_incremental()` is false.
void parseTimeIsIncremental(const ModelFacts& model, Reporter& reporter) {
  for (const LostSetting& lost : lostSettings(model)) {
    const std::string& key = lost.setting.key;
    const bool hook = key.ends_with("_hook");
    reporter
        .report(lost.setting.keyLocation, "`{}` {}, because config is read before any run", key,
                lost.unsetAtParse ? "is never set" : "keeps its first-build value on every run")
        .primary("this depends on `is_incremental()`")
        .label(lost.test, "false when dbt reads the config")
        .severity(hook || key == "unique_key" ? Severity::Error : Severity::Warning)
        .help("{}", hook ? "move the `{% if is_incremental() %}` into the hook's string, which each run renders again"
                         : format("set `{}` without the condition", key))
        .subject(key)
        .about(Cause::setting(key));
  }
}

}  // namespace inclint::rules
