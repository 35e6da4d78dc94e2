#include "analysis/facts/reads/Overlap.h"
#include "analysis/facts/rows/Nulls.h"
#include "analysis/facts/writes/Keys.h"
#include "analysis/lint/Rule.h"

namespace inclint::rules {

// NULL equals nothing, so a row whose key is NULL never finds its stored copy.
void nullableUniqueKey(const ModelFacts& model, Reporter& reporter) {
  const std::optional<Key> key = model.plan().nullKeysMatch ? std::nullopt : keyOf(model);
  if (!key)
    return;
  std::optional<Location> last;  // One outer join is reported once, however many key columns it gives.
  for (const OutputValue& column : key->columns) {
    const std::optional<NullSource> source = findNull(model.flow(), column.term);
    if (!source || model.testedNotNull(column.name) || std::exchange(last, source->location) == source->location)
      continue;
    if (overlapOf(model).kind <= Overlap::Kind::Unknown)
      return;
    reporter.report(key->location, "rows whose `{}` is NULL are inserted again each time they are read", column.name)
        .primary("a NULL key matches no stored row")
        .label(source->location.valid() ? source->location : column.location, "{}", source->reason)
        .severity(source->mayBeUnreachable ? Severity::Advice : Severity::Warning)
        .help("`coalesce` `{}` to a value that stands for none, or use a surrogate key that handles NULL", column.name)
        .subject(column.name);
  }
}

}  // namespace inclint::rules
