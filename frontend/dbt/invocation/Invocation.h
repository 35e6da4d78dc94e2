#pragma once

#include <cstdint>
#include <map>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "frontend/basic/SourceManager.h"
#include "frontend/basic/Symbol.h"
#include "frontend/dbt/Options.h"
#include "frontend/jinja/syntax/Template.h"
#include "frontend/jinja/values/Value.h"

namespace inclint::dbt {

/// What a run of dbt is given from outside the project's files. Thread-safe once the target is set.
class Invocation {
 public:
  Invocation(SourceManager& sources, ProjectOptions options, const Data& projectFile);

  SourceManager& sources() const { return sources_; }
  const ProjectOptions& options() const { return options_; }
  SymbolTable& symbols() const { return symbols_; }
  Adapter adapter() const { return releases_.adapter; }
  const Releases& releases() const { return releases_; }

  void setTarget(Adapter adapter, Data fields);
  /// The fields of `target` that are known: a map.
  const Data& knownTarget() const { return target_; }
  /// An unknown value if the field is not known.
  Data targetField(std::string_view field) const;

  /// Nothing if the variable is not set or is a secret. It is added to `environmentRead`.
  std::optional<std::string> environment(std::string_view name) const;
  /// The same for a key from `environmentRead`, which may be that of an earlier run.
  std::optional<std::string> environment(std::uint64_t key) const;
  /// See `Project::optionVariable`.
  std::optional<std::string> optionVariable(std::string_view name) const;
  /// Hashes of the names, since a template can make a name from another variable's value.
  std::set<std::uint64_t> environmentRead() const;
  /// Whether a variable that is set has been read.
  bool hasReadEnvironment() const;

  /// Parses a string such as a hook or the value of a var, once for all the models that share it.
  const jinja::Template& parseText(const Text& text) const;

  /// A fresh value for a map or a list that many renderings read, such as a var. It shares their strings and maps.
  jinja::Value borrow(const Data& collection) const;

 private:
  using TextKey = std::tuple<FileId, std::uint32_t, FileId, std::uint32_t, std::string>;

  SourceManager& sources_;
  ProjectOptions options_;
  std::map<std::uint64_t, std::string> environment_;  ///< By the hash of the name, without secrets.
  Releases releases_;
  Data target_;
  mutable SymbolTable symbols_;
  mutable std::mutex mutex_;
  mutable std::set<std::uint64_t> environmentRead_;
  mutable bool hasReadEnvironment_ = false;
  mutable std::map<TextKey, jinja::Template> templates_;
  /// By the address of the entries or items, which the copy of the collection keeps in use.
  mutable std::map<const void*, std::pair<Data, jinja::Value>> lent_;
};

/// Whether a string has any Jinja tag in it.
bool hasJinja(std::string_view text);

}  // namespace inclint::dbt
