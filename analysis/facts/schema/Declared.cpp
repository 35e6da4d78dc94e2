#include "analysis/facts/schema/Declared.h"

#include <charconv>
#include <utility>

#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

/// `require_partition_filter` names the column, or is `true` beside a `partition_by` that does.
std::string requiredPartitionIn(const dbt::Data& meta) {
  const dbt::Data& required = meta["require_partition_filter"];
  if (required.isString() || !required.truthy())
    return lower(required.str());
  for (const char* key : {"partition_by", "partition_column"}) {
    if (const dbt::Data* column = meta.find(key))
      return lower(column->isMap() ? (*column)["field"].str() : column->str());
  }
  return {};
}

void readMeta(const dbt::Data& meta, Declared& declared) {
  if (meta.isNull())
    return;
  declared.location = meta.location();
  // A bare word or a list of words sets flags: `inclint: immutable`.
  const auto flag = [&](std::string_view key) {
    for (const dbt::Data& word : meta.asItems()) {
      if (word.str() == key)
        return std::optional(true);
    }
    return meta[key].asBool();
  };
  declared.appendOnly = flag("append_only").value_or(declared.appendOnly);
  if (declared.appendOnly) {
    declared.changes = false;
    declared.deletes = false;
  }
  for (const auto& [key, field] : {std::pair("nullable", &declared.nullable), std::pair("deletes", &declared.deletes),
                                   std::pair("duplicates", &declared.duplicates)}) {
    if (const auto stated = flag(key))
      *field = stated;
  }
  if (const dbt::Data* interval = meta.find("runs_every"))
    declared.runsEvery = parseDuration(interval->display());
  if (const auto immutable = flag("immutable"))
    declared.changes = !*immutable;
  if (const auto changes = flag("mutable"))
    declared.changes = changes;
  if (const dbt::Data* lateness = meta.find("lateness"))
    declared.lateness = parseDuration(lateness->display());
  if (const auto rows = meta["rows"].asInt())
    declared.rows = rows;
  declared.requiredPartition = requiredPartitionIn(meta);
}

}  // namespace

std::optional<time::Duration> parseDuration(std::string_view text) {
  std::int64_t amount = 0;
  const auto [rest, error] = std::from_chars(text.data(), text.data() + text.size(), amount);
  std::string word = lower(trim(text.substr(static_cast<std::size_t>(rest - text.data()))));
  if (word.ends_with('s'))
    word.pop_back();
  for (const TimeUnit unit : {TimeUnit::Second, TimeUnit::Minute, TimeUnit::Hour, TimeUnit::Day, TimeUnit::Week,
                              TimeUnit::Month, TimeUnit::Year}) {
    if (error == std::errc() && amount >= 0 && (word == nameOf(unit) || (amount == 0 && word.empty())))
      return shift(Instant(), unit, amount) - Instant();
  }
  return std::nullopt;
}

Declared declaredOn(const dbt::Project& project, dbt::NodeId node) {
  const dbt::Properties& properties = project.properties(node);
  Declared declared;
  readMeta(properties.meta["inclint"], declared);
  for (const dbt::DeclaredColumn& column : properties.columns) {
    if (column.meta["inclint"]["require_partition_filter"].truthy())
      declared.requiredPartition = lower(column.name);
  }
  return declared;
}

Declared declaredOn(const dbt::Project& project, dbt::NodeId node, std::string_view column) {
  const dbt::Properties& properties = project.properties(node);
  const dbt::Data& table = properties.meta["inclint"];
  Declared declared;
  readMeta(table, declared);
  // A table's `mutable` says that some of its columns change, not that each does.
  if (declared.changes.value_or(false))
    declared.changes.reset();
  for (const auto& [key, changes] : {std::pair("immutable", false), std::pair("mutable", true)}) {
    for (const dbt::Data& listed : table[key].asItems()) {
      if (equalsIgnoringCase(listed.str(), column))
        declared.changes = changes;
    }
  }
  for (const dbt::DeclaredColumn& each : properties.columns) {
    if (equalsIgnoringCase(each.name, column))
      readMeta(each.meta["inclint"], declared);
  }
  return declared;
}

}  // namespace inclint
