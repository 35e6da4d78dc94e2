#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontend/adapter/Adapter.h"
#include "frontend/basic/Calendar.h"
#include "frontend/dbt/Data.h"

namespace inclint::dbt {

/// Keeps bytes between runs, for one project and one build of inclint. The project checks for itself whether what it
/// loads is still true. A store may forget anything, but must give back either the whole value or nothing.
class CacheStore {
 public:
  virtual ~CacheStore() = default;

  /// Keys are short lower-case words, fit to be file names.
  virtual std::optional<std::string> load(const std::string& key) const = 0;
  virtual void store(const std::string& key, const std::string& bytes) const = 0;
};

/// Calls `work` with each index below `count`, on any threads, and returns when all are done.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t)>& work)>;

/// All paths are absolute.
struct ProjectOptions {
  std::string directory;           ///< Holds `dbt_project.yml`.
  std::optional<Adapter> adapter;  ///< Beats the profile's.
  /// Searched first for `profiles.yml`; without it `DBT_PROFILES_DIR`, the project, then `.dbt` in the home folder.
  std::optional<std::string> profilesDirectory;
  std::optional<std::string> target;
  std::optional<std::string> database;  ///< These two beat the profile's.
  std::optional<std::string> schema;
  Data vars;                             ///< A map, or null.
  std::vector<std::string> runtimeVars;  ///< Supplied by a scheduler: unknown, and never undefined.
  std::optional<std::string> catalog;    ///< The path of `catalog.json`.
  std::optional<Instant> now;            ///< Without it the clock is an unknown value.
  std::map<std::string, std::string> environment;

  const CacheStore* cache = nullptr;  ///< Must outlive the project.
  /// Used by `Project::open` and by the queries on the whole graph. Without it they use the calling thread.
  ParallelFor parallelFor;
};

}  // namespace inclint::dbt
