#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "frontend/adapter/Adapter.h"

namespace inclint {

enum class Strategy : std::uint8_t { Append, Merge, DeleteInsert, InsertOverwrite, ReplaceWhere, Microbatch, Custom };

/// The value of `incremental_strategy`: "delete+insert". For `Custom` it is "custom".
std::string_view nameOf(Strategy strategy);
/// `Custom` for any name that dbt does not define.
Strategy strategyNamed(std::string_view name);

/// What a run does to the rows that the table already holds.
enum class Write : std::uint8_t {
  Insert,               ///< Nothing; the new rows are added.
  Merge,                ///< Rows whose key is among the new rows are updated.
  DeleteByKey,          ///< Rows whose key is among the new rows are deleted, however many share it.
  DeleteByBatch,        ///< Rows whose event time lies in the batch are deleted.
  DeleteByPredicates,   ///< Rows that satisfy the predicates are deleted.
  OverwritePartitions,  ///< Partitions that hold a new row are replaced.
  OverwriteListed,      ///< The partitions in the `partitions` setting are replaced.
  OverwriteTable,       ///< All of them are replaced.
  Custom,               ///< Decided by a project's macro, or by a setting whose value is unknown.
};

/// When a bad setting first makes dbt fail.
enum class FailingRun : std::uint8_t {
  Parse,   ///< Every dbt command.
  First,   ///< Every run.
  Second,  ///< Every run that finds the table. For microbatch, that is from the second batch on.
  Never,   ///< dbt goes on as if the setting were absent.
};

/// How an adapter combines `incremental_predicates` with the conditions of its own statement.
enum class Brackets : std::uint8_t {
  Each,   ///< `own and (a) and (b)`
  Whole,  ///< `own and (a and b)`
  None,   ///< `own and a and b`
};

/// What dbt does with a string where a list belongs.
enum class StringForList : std::uint8_t {
  Accepted,
  Refused,
  Split,    ///< Each character becomes an item of the statement, which the warehouse then rejects.
  Ignored,  ///< Each character is looked for among the columns, and none is found.
};

/// What one strategy does on one adapter.
struct StrategyFacts {
  /// What happens when the key or the partitions that `write` works by are not set.
  enum class Lacking : std::uint8_t { Inserts, OverwritesTable, FailsFirstRun, FailsSecondRun };

  Strategy strategy = Strategy::Append;
  Write write = Write::Insert;
  /// What the adapter calls it, where that is not dbt's name. `+` may be written for `_`.
  std::string_view ownName;
  /// The file formats or table types that this row holds for. Empty for all.
  std::vector<std::string_view> formats;
  Lacking lacking = Lacking::Inserts;
  /// The macro of dbt that writes the statement, where a project can replace it.
  std::string_view macro;

  /// The names that the statement gives to the table and to the new rows. Empty where it gives none.
  std::string_view targetAlias;
  std::string_view sourceAlias;
  /// Both are in scope for a predicate, so that a bare column is ambiguous.
  bool seesBothSides = false;
  /// A key that is a list gives the table this name.
  std::string_view listKeyTargetAlias;
  /// Such a key brings both into scope.
  bool listKeySeesBothSides = false;

  bool takesPredicates = false;
  bool refusesPredicates = false;
  StringForList predicateString = StringForList::Refused;
  /// `predicates` is a second name for `incremental_predicates`.
  bool takesPredicatesAlias = true;
  Brackets brackets = Brackets::None;
  /// The predicates choose which new rows are written, in place of which stored rows are searched.
  bool predicatesFilterNewRows = false;

  bool nullKeysMatch = false;
  /// `enable_truthy_nulls_equals_macro` makes nulls match, for a key that is one string.
  bool honoursTruthyNulls = false;
  /// The macros through which a key that is one string is compared, outermost first.
  std::vector<std::string_view> keyMatchMacros;
  /// The key's text is quoted as one column name.
  bool quotesKey = false;
  bool refusesKey = false;
  /// With no key the merge is never built, so none of its settings can fail.
  bool keylessSkipsMerge = false;
  /// With a key, the new rows must be staged in a table, since two statements read them.
  bool keyNeedsStagingTable = false;
  /// A setting that names the columns to match by, in place of `unique_key`.
  std::string_view joinSetting;
  /// A setting with which the merge also removes stored rows.
  std::string_view deleteSetting;
  /// Where that setting is the action for stored rows that match no new row, the setting that narrows them.
  std::string_view unmatchedConditionSetting;
  /// Settings that leave a step out of the merge, and one with which it adds the columns that the table lacks.
  std::string_view skipInsertSetting;
  std::string_view skipUpdateSetting;
  std::string_view evolveSetting;
  StringForList updateColumnsString = StringForList::Split;
  StringForList excludeColumnsString = StringForList::Ignored;
  bool skipsUnknownUpdateColumns = false;  ///< A name in `merge_update_columns` that is no column is passed over.
  /// A batch writes only the rows whose event time lies in it.
  bool insertsOnlyBatch = false;
  /// A batch looks for a key only among the stored rows whose event time lies in it.
  bool matchesOnlyInBatch = false;
  /// The stored rows that stay are copied to a new table. With a key of one column, none whose key is NULL is.
  bool copiesTable = false;

  std::string_view name() const { return ownName.empty() ? nameOf(strategy) : ownName; }
};

/// What an adapter does with incremental models, whatever the strategy.
struct IncrementalFacts {
  std::vector<StrategyFacts> strategies;
  Strategy defaultStrategy = Strategy::Append;
  Strategy defaultStrategyWithKey = Strategy::Append;
  /// A field of the profile. Unless it is true, the default with a key is the row named `defaultWithoutField`.
  std::string_view defaultStrategyField;
  std::string_view defaultWithoutField;
  bool allowsCustomStrategy = true;
  /// With this setting, or with no key and no overwrite, dbt inserts the rows and never looks at the strategy.
  std::string_view plainInsertSetting;
  /// The setting that names a table's engine, and parts of the names of those that merge rows with one sorting key.
  std::string_view engineSetting;
  std::vector<std::string_view> foldingEngines;
  /// Settings of the adapter whose names could be taken for those of dbt's.
  std::vector<std::string_view> ownSettings;
  FailingRun unsupportedStrategyFails = FailingRun::First;

  /// The macro that chooses between a view and a table for the new rows.
  std::string_view stagingTypeMacro;

  /// The setting that picks a row of `strategies` by its `formats`, and its default. Empty where there is none.
  std::string_view formatSetting;
  std::string_view defaultFormat;
  /// The setting that partitions a table. Empty where tables have no partitions that dbt knows of.
  std::string_view partitionSetting;
  /// It is a map of `field`, `data_type`, `granularity` and so on, and not a list of columns.
  bool partitionIsMap = false;
  /// With the `partitions` setting, an overwrite replaces those partitions in place of the new rows' own.
  bool takesListedPartitions = false;
  /// An overwrite adds to the partition of NULL, and never clears it.
  bool overwriteSkipsNullPartition = false;
  /// Under `require_partition_filter`, a merge gets a condition that satisfies the warehouse and prunes nothing.
  bool guardsPartitionFilter = false;
  /// Some of its scripts declare `_dbt_max_partition`.
  bool declaresMaxPartition = false;
  /// The warehouse skips partitions only for a bound that it knows before the query runs.
  bool prunesOnlyByConstants = false;
  std::string_view clusterSetting;
  /// An overwrite replaces by the clustering columns when there are no partitions.
  bool overwritesByCluster = false;
  /// Where this is set, an overwrite on a SQL warehouse replaces the whole table, unless it is sent as `replace on`.
  /// That needs `hasReplaceOn`, and this flag not to be off.
  std::string_view replaceOnFlag;
  bool hasReplaceOn = false;
  /// A property of the session under which an insert replaces the partitions of a Hive table that it writes to.
  std::string_view overwriteProperty;
  /// `target_alias` and `source_alias` rename the two sides of a merge.
  bool hasAliasSettings = false;
  /// dbt replaces an alias in a predicate with the table's name, but only if it is all in one case.
  bool rewritesAlias = false;
  /// Two new rows with one key fail a merge, where otherwise one of them is kept.
  bool duplicateMatchFails = true;
};

/// For today's releases. Releases.h has the earlier ones.
const IncrementalFacts& incrementalFacts(Adapter adapter);

/// Null when the adapter lacks the strategy for tables of this format.
const StrategyFacts* findStrategy(Adapter adapter, Strategy strategy, std::string_view format);
const StrategyFacts* findStrategy(const IncrementalFacts& adapter, Strategy strategy, std::string_view format);

}  // namespace inclint
