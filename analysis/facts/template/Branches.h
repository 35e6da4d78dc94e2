#pragma once

#include <optional>
#include <vector>

#include "analysis/facts/model/ModelFacts.h"

/// What a template does on an incremental run that dbt does not prepare for.
namespace inclint {

/// A setting that the template gives another value once `is_incremental()` is true, which dbt never sees.
struct LostSetting {
  dbt::Setting setting;  ///< As on an incremental run or, if it is not set then, as on a first build.
  bool unsetAtParse = false;
  Location test;  ///< The last call of `is_incremental()` before it.
};

std::vector<LostSetting> lostSettings(const ModelFacts& model);

/// The refs of an incremental run that parsing did not see. None if a ref that it did see is not known.
std::vector<const dbt::RelationUse*> unparsedRefs(const ModelFacts& model);

/// Where an incremental run uses `_dbt_max_partition` although neither dbt nor the model declares it.
std::optional<Location> undeclaredMaxPartitionUse(const ModelFacts& model);

/// An input that microbatch replaces by a subquery, and that the query gives an alias.
struct AliasedInput {
  std::string name;
  std::string alias;
  Location location;
};

std::vector<AliasedInput> aliasedBatchInputs(const ModelFacts& model);

}  // namespace inclint
