#pragma once

#include <deque>
#include <string_view>
#include <vector>

#include "frontend/dbt/Node.h"
#include "frontend/dbt/load/FileSummary.h"

namespace inclint::dbt {

/// A model, seed or snapshot in a properties file, or one table of a source.
struct PropertyEntry {
  NodeKind kind = NodeKind::Model;
  /// It has `versions`, or is a snapshot with a `relation`, so it has a say in which nodes there are. The same
  /// goes for a source with `overrides`.
  bool definesNodes = false;
  std::string_view name;  ///< Names are as written, so they can hold Jinja.
  std::string_view sourceName;
  const FileSummary* summary = nullptr;
  std::string_view encoded;
  std::string_view encodedSource;
  /// For a table of a package's source, the entries that say `overrides` of the table and of the source.
  const PropertyEntry* tableOverride = nullptr;
  const PropertyEntry* sourceOverride = nullptr;
};

/// The entries of all properties files. Descriptions, and tests that say nothing of keys or nulls, are dropped.
class PropertyIndex {
 public:
  PropertyIndex(const Invocation& invocation, const std::vector<ProjectFile>& files);

  const std::vector<FileSummary>& files() const { return files_; }
  const std::deque<PropertyEntry>& entries() const { return entries_; }
  /// The entry as it was parsed, with its Jinja not yet rendered.
  Data read(const PropertyEntry& entry) const;
  /// For a table, its source without `tables`.
  Data readSource(const PropertyEntry& entry) const;

  /// The entries that override a source of an installed package, or its tables. They are not among `entries`.
  const std::deque<PropertyEntry>& overrides() const { return overrides_; }

  bool anyBroken() const { return !broken_.empty(); }
  /// The error of a file that could not be parsed and seems to have an entry of this name.
  const Error* brokenEntry(std::string_view name) const;

 private:
  void applyOverrides(const std::vector<PropertyEntry>& sources);
  Data overridden(const Data& fields, const PropertyEntry* by) const;

  SourceManager& sources_;
  std::vector<FileSummary> files_;
  std::deque<PropertyEntry> entries_;
  std::deque<PropertyEntry> overrides_;
  std::vector<std::pair<std::string, const Error*>> broken_;  ///< Sorted by name; each file also has an empty one.
};

/// The name of a generic test, however it is written, without its package.
std::string_view testName(const Data& test);

}  // namespace inclint::dbt
