#include "analysis/facts/reads/Overlap.h"
#include "analysis/facts/writes/Keys.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

void unstableUniqueKey(const ModelFacts& model, Reporter& reporter) {
  using Kind = KeyDrift::Kind;
  const std::optional<Key> key = keyOf(model);
  const std::optional<KeyDrift> drift = key ? findKeyDrift(model, *key) : std::nullopt;
  if (!drift)
    return;

  const auto report = [&](const char* message, const char* label) -> Report& {
    return reporter.report(key->location, message, drift->cause.name)
        .primary("the key is built from `{}`", drift->cause.name)
        .label(drift->cause.location, label, drift->uniqueColumn)
        .assume(drift->assumption)
        .help("build the key only from what identifies a row and never changes")
        .about(Cause::sqlAt(drift->cause.location));
  };
  switch (drift->kind) {
    case Kind::Random:
    case Kind::Clock:
      report("a row that is read again gets a new key from `{}`, and is stored twice", "this differs in every run")
          .severity(overlapOf(model).kind > Overlap::Kind::Unknown ? Severity::Error : Severity::Warning);
      break;
    case Kind::RowNumber:
      report("new rows overwrite unrelated ones, because the key's numbers restart in each run",
             "this counts only the rows of one run")
          .severity(Severity::Error)
          .consequence(Consequence::LostRows);
      break;
    case Kind::ChangingAttribute:
      report("a row is stored again under a new key when its `{}` changes", "this changes during a row's life");
      break;
    case Kind::MovingAggregate:
      report("a group is stored again under a new key each time `{}` moves", "this moves as the group gains rows");
      break;
    case Kind::LatestRow:
      report("a group is stored again under a new key when a later `{}` arrives",
             "this belongs to whichever row is the latest so far");
      break;
    case Kind::BeyondUnique:
      report("a row is stored again under a new key when its `{}` is edited", "`{}` is tested as unique without this");
      break;
  }
}

}  // namespace inclint::rules
