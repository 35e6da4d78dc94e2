#include "analysis/facts/writes/Keys.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void nonUniqueKey(const ModelFacts& model, Reporter& reporter) {
  const std::optional<Key> key = model.plan().write == Write::Merge ? keyOf(model) : std::nullopt;
  const std::optional<MissingKeyPart> missing = key ? findFinerGrain(model, *key) : std::nullopt;
  if (!missing)
    return;
  const bool fails = model.plan().duplicateMatchFails;
  const GrainPart& part = missing->part;
  reporter
      .report(key->location, "the merge {} when two rows share {} and differ in `{}`",
              fails ? "fails" : "keeps an arbitrary row", key->describe(), part.name)
      .primary("this does not include `{}`", part.name)
      .label(part.location,
             part.element ? "this gives a row for each element" : "there is a row for each value of this")
      .severity(missing->independent ? Severity::Warning : Severity::Advice)
      .consequence(fails ? Consequence::RunFails : Consequence::LostRows)
      .help("add {} to the key, or keep one row for each key",
            part.element ? "the element's position" : format("`{}`", part.name));
}

}  // namespace inclint::rules
