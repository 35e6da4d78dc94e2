#include <algorithm>

#include "analysis/facts/reads/Hooks.h"
#include "analysis/facts/reads/Overlap.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void hardDeletes(const ModelFacts& model, Reporter& reporter) {
  const plan::WritePlan& plan = model.plan();
  if ((plan.write != Write::Merge && plan.write != Write::DeleteByKey) || plan.mergeDeletes ||
      model.declared().appendOnly)
    return;
  const Condition* followed = followedTime(model.flow(), TimeRole::Update);
  if (followed == nullptr)
    return;
  const OutputColumns columns = model.columns(*model.incremental());
  if (!columns.complete || std::ranges::any_of(columns.names(), names::isDeletedFlag) || hookMayDelete(model))
    return;
  reporter.report(followed->location, "a row that is deleted from the source stays in the table")
      .primary("a deleted row has no new `{}` to be found by", model.flow().quoteSubject(*followed))
      .help(
          "carry a deleted flag, purge in a post-hook, or schedule a full refresh; if the source never deletes, "
          "declare `meta: {{inclint: {{append_only: true}}}}` on the model");
}

}  // namespace inclint::rules
