#include "analysis/facts/schema/DeclarationFaults.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <string_view>
#include <tuple>
#include <utility>

#include "analysis/facts/schema/Declared.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Paths.h"
#include "frontend/basic/Strings.h"
#include "frontend/dbt/Yaml.h"

namespace inclint {
namespace {

using dbt::Data;

/// What a declaration is written on. `Table` is a source, a seed or a snapshot.
enum class Owner : std::uint8_t { Model, Table, Column };
enum class Scope : std::uint8_t { Any, Tables, Models, Columns };
enum class ValueForm : std::uint8_t { Flag, FlagOrColumns, FlagOrColumn, Partition, Duration, Interval, Count };

struct DeclarationKey {
  std::string_view name;
  ValueForm form;
  Scope scope;
};

constexpr auto kKeys = std::to_array<DeclarationKey>({
    {"append_only", ValueForm::Flag, Scope::Any},
    {"immutable", ValueForm::FlagOrColumns, Scope::Any},
    {"mutable", ValueForm::FlagOrColumns, Scope::Any},
    {"lateness", ValueForm::Duration, Scope::Any},
    {"nullable", ValueForm::Flag, Scope::Columns},
    {"deletes", ValueForm::Flag, Scope::Tables},
    {"duplicates", ValueForm::Flag, Scope::Tables},
    {"rows", ValueForm::Count, Scope::Tables},
    {"runs_every", ValueForm::Interval, Scope::Models},
    {"require_partition_filter", ValueForm::FlagOrColumn, Scope::Any},
    {"partition_by", ValueForm::Partition, Scope::Tables},
    {"partition_column", ValueForm::Partition, Scope::Tables},
});

/// Where the key has to go, if it means nothing on `owner`.
const char* rightPlace(Scope scope, Owner owner) {
  switch (scope) {
    case Scope::Any: break;
    case Scope::Tables: return owner == Owner::Column ? "a table or a model" : nullptr;
    case Scope::Models: return owner != Owner::Model ? "a model" : nullptr;
    case Scope::Columns: return owner != Owner::Column ? "a column" : nullptr;
  }
  return nullptr;
}

/// A quoted or mistyped `true` is no column.
bool isColumnName(const Data& value) {
  const std::string name = lower(value.str());
  return !name.empty() && editDistance(name, "true") > 1 && editDistance(name, "false") > 1;
}

/// What the value has to be, if it is something else.
const char* rightValue(ValueForm form, const Data& value, Owner owner) {
  const bool isFlag = value.asBool().has_value();
  if (owner == Owner::Column && (form == ValueForm::FlagOrColumn || form == ValueForm::FlagOrColumns))
    form = ValueForm::Flag;
  switch (form) {
    case ValueForm::Flag: return isFlag ? nullptr : "`true` or `false`, without quotes";
    case ValueForm::FlagOrColumn:
      return isFlag || isColumnName(value) ? nullptr : "`true`, `false` or the name of a column";
    case ValueForm::FlagOrColumns:
      return isFlag || (!value.isNull() && std::ranges::all_of(value.asItems(), isColumnName))
                 ? nullptr
                 : "`true`, `false` or a list of columns";
    case ValueForm::Partition:
      return (value.isMap() ? value["field"] : value).isString() ? nullptr : "the name of a column";
    case ValueForm::Count: return value.asInt().value_or(-1) >= 0 ? nullptr : "a whole number, such as `500000000`";
    case ValueForm::Duration:
    case ValueForm::Interval: break;
  }
  const std::optional<time::Duration> duration = parseDuration(value.display());
  if (!duration)
    return "a whole number of seconds, minutes, hours, days, weeks, months or years, such as `3 days`";
  return form == ValueForm::Interval && *duration == time::Duration() ? "a time above zero, such as `1 hour`" : nullptr;
}

bool holdsJinja(const Data& value) {
  return value.str().find("{{") != std::string::npos || value.str().find("{%") != std::string::npos ||
         std::ranges::any_of(value.items(), holdsJinja);
}

/// Few files declare anything, and the others need not be parsed again. One slip in `inclint` is allowed for.
bool mayDeclare(std::string_view text) {
  return std::ranges::any_of(std::array{"lint", "incli", "incln"},
                             [&](const char* part) { return text.find(part) != text.npos; });
}

class FaultFinder {
 public:
  void checkFile(const SourceFile& file, bool isProjectFile) {
    if (!mayDeclare(file.bytes))
      return;
    const Data root = dbt::parseYaml(file).root;
    for (const std::string_view section : {"models", "seeds", "snapshots", "sources"}) {
      const Owner owner = section == "models" ? Owner::Model : Owner::Table;
      if (isProjectFile)
        checkFolder(root[section], owner);
      else
        checkEntries(root[section], owner);
    }
  }

  void checkNode(const dbt::Project& project, dbt::NodeId id) {
    const Owner owner = project.node(id).kind == dbt::NodeKind::Model ? Owner::Model : Owner::Table;
    const dbt::Config& config = project.config(id);
    checkMeta(config["meta"], owner);
    if (const dbt::Setting* stray = config.find("inclint"))
      addOutsideMeta(stray->keyLocation);
  }

  void checkMeta(const Data& meta, Owner owner) {
    for (const Data::Entry& entry : meta.entries()) {
      if (entry.key == "inclint")
        checkDeclarations(entry.value, owner);
      else if (editDistance(lower(entry.key), "inclint") <= 1)
        add({entry.keyLocation, entry.key, format("inclint does not read `{}`", entry.key), "did you mean `inclint`?"});
    }
  }

  /// Some value has to be rendered before it can be checked.
  bool metJinja() const { return metJinja_; }
  std::vector<DeclarationFault> take() { return std::move(faults_); }

 private:
  void checkFolder(const Data& folder, Owner owner) {
    for (const Data::Entry& entry : folder.entries()) {
      if (entry.key == "+meta" || entry.key == "meta")
        checkMeta(entry.value, owner);
      else if (entry.key == "+inclint")
        addOutsideMeta(entry.keyLocation);
      else if (!entry.key.starts_with('+'))
        checkFolder(entry.value, owner);
    }
  }

  void checkEntries(const Data& list, Owner owner) {
    for (const Data& entry : list.items()) {
      for (const Data* fields : {&entry, &entry["config"]}) {
        checkMeta((*fields)["meta"], owner);
        if (const Data::Entry* stray = fields->entry("inclint"))
          addOutsideMeta(stray->keyLocation);
      }
      checkEntries(entry["tables"], owner);
      checkEntries(entry["versions"], owner);
      checkEntries(entry["columns"], Owner::Column);
    }
  }

  void checkDeclarations(const Data& declarations, Owner owner) {
    for (const Data::Entry& entry : declarations.entries())
      check(entry, owner);
    for (const Data& word : declarations.isMap() ? Data::List() : declarations.asItems()) {
      if (isUnreadable(word))
        continue;
      const DeclarationKey* key = findKey(word.str());
      if (word.isString() && (key == nullptr || key->form == ValueForm::Flag || key->form == ValueForm::FlagOrColumns))
        check({word.str(), word.location(), Data::boolean(true)}, owner);
      else
        add({word.location(), "inclint", format("`{}` declares nothing", word.display()),
             "write keys with values, as in `inclint: {append_only: true, lateness: 3 days}`"});
    }
  }

  void check(const Data::Entry& entry, Owner owner) {
    const DeclarationKey* key = findKey(entry.key);
    if (key == nullptr) {
      add({entry.keyLocation, entry.key, format("inclint has no declaration `{}`", entry.key), hint(entry.key, owner)});
    } else if (const char* place = rightPlace(key->scope, owner)) {
      add({entry.keyLocation, entry.key, format("`{}` means nothing here", entry.key), format("move it to {}", place)});
    } else if (const char* value = isUnreadable(entry.value) ? nullptr : rightValue(key->form, entry.value, owner)) {
      add({entry.value.isNull() ? entry.keyLocation : entry.value.location(), entry.key,
           entry.value.isNull() ? format("`{}` has no value", entry.key)
                                : format("`{}` cannot be `{}`", entry.key, entry.value.repr()),
           format("write {}", value)});
    }
  }

  static const DeclarationKey* findKey(std::string_view name) {
    const auto* found =
        std::find_if(kKeys.begin(), kKeys.end(), [&](const DeclarationKey& key) { return key.name == name; });
    return found == kKeys.end() ? nullptr : found;
  }

  static std::string hint(const std::string& name, Owner owner) {
    std::vector<std::string> all;
    std::vector<std::string> fitting;
    for (const DeclarationKey& key : kKeys) {
      all.emplace_back(key.name);
      if (rightPlace(key.scope, owner) == nullptr && key.form != ValueForm::Partition)
        fitting.emplace_back(key.name);
    }
    const std::optional<std::string> near = nearest(name, all);
    return near ? format("did you mean `{}`?", *near) : "use " + quotedList(fitting, "or");
  }

  bool isUnreadable(const Data& value) {
    metJinja_ = metJinja_ || holdsJinja(value);
    return holdsJinja(value) || value.holdsUnknown();
  }

  void addOutsideMeta(const Location& location) {
    add({location, "inclint", "inclint reads declarations only under `meta`", "write `meta: {inclint: ...}`"});
  }

  void add(DeclarationFault fault) {
    if (seen_.emplace(fault.location.span.file, fault.location.span.begin, fault.key).second)
      faults_.push_back(std::move(fault));
  }

  std::vector<DeclarationFault> faults_;
  std::set<std::tuple<FileId, std::uint32_t, std::string>> seen_;
  bool metJinja_ = false;
};

}  // namespace

std::vector<DeclarationFault> declarationFaults(const dbt::Project& project, const std::vector<dbt::NodeId>& models) {
  FaultFinder finder;
  finder.checkFile(project.sources().load(joinPath(project.directory(), "dbt_project.yml")), true);
  for (const std::string& path : project.propertiesFilesWhere("declares", mayDeclare))
    finder.checkFile(project.sources().load(path), false);
  for (const dbt::NodeId model : models)
    finder.checkNode(project, model);
  for (const dbt::NodeId id : project.nodes()) {
    if (finder.metJinja()) {
      finder.checkNode(project, id);
      for (const dbt::DeclaredColumn& column : project.properties(id).columns)
        finder.checkMeta(column.meta, Owner::Column);
    } else if (project.node(id).kind == dbt::NodeKind::Snapshot) {
      finder.checkNode(project, id);
    } else if (project.node(id).kind == dbt::NodeKind::Source) {
      break;  // Sources come last, and there can be very many.
    }
  }
  return finder.take();
}

}  // namespace inclint
