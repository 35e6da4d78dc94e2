#include "frontend/adapter/Strategies.h"

#include <algorithm>
#include <array>

namespace inclint {
namespace {

using Lacking = StrategyFacts::Lacking;

constexpr std::array<std::string_view, 7> kStrategyNames = {
    "append", "merge", "delete+insert", "insert_overwrite", "replace_where", "microbatch", "custom"};

constexpr std::string_view kDest = "DBT_INTERNAL_DEST";

// The rows that most adapters share are from dbt-adapters. `docs/versions.md` has the releases.

// default__get_incremental_append_sql
StrategyFacts appendRow() {
  return {};
}

// default__get_merge_sql
StrategyFacts mergeRow() {
  return {.strategy = Strategy::Merge,
          .write = Write::Merge,
          .macro = "get_merge_sql",
          .targetAlias = kDest,
          .sourceAlias = "DBT_INTERNAL_SOURCE",
          .seesBothSides = true,
          .takesPredicates = true,
          .brackets = Brackets::Each};
}

// default__get_delete_insert_merge_sql
StrategyFacts deleteInsertRow(std::string_view targetAlias) {
  return {.strategy = Strategy::DeleteInsert,
          .write = Write::DeleteByKey,
          .macro = "get_delete_insert_merge_sql",
          .targetAlias = targetAlias,
          .takesPredicates = true,
          .predicateString = StringForList::Split};
}

StrategyFacts batchDeleteRow(std::string_view targetAlias) {
  return {.strategy = Strategy::Microbatch,
          .write = Write::DeleteByBatch,
          .targetAlias = targetAlias,
          .takesPredicates = true};
}

StrategyFacts overwriteRow(Strategy strategy, Lacking withoutPartitions) {
  return {.strategy = strategy, .write = Write::OverwritePartitions, .lacking = withoutPartitions};
}

StrategyFacts asKeyedMicrobatch(StrategyFacts merge) {
  merge.strategy = Strategy::Microbatch;
  merge.lacking = Lacking::FailsSecondRun;
  return merge;
}

StrategyFacts onlyFor(std::vector<std::string_view> formats, StrategyFacts row) {
  row.formats = std::move(formats);
  return row;
}

// dbt-snowflake: snowflake__get_merge_sql, snowflake__equals, snowflake__insert_overwrite_get_sql,
// snowflake__get_incremental_microbatch_sql, dbt_snowflake_get_tmp_relation_type
IncrementalFacts snowflakeFacts() {
  StrategyFacts merge = mergeRow();
  merge.honoursTruthyNulls = merge.keylessSkipsMerge = true;
  merge.keyMatchMacros = {"get_merge_unique_key_match", "equals"};
  StrategyFacts deleteInsert = deleteInsertRow(kDest);
  StrategyFacts microbatch = batchDeleteRow("DBT_INTERNAL_TARGET");
  deleteInsert.keyNeedsStagingTable = microbatch.keyNeedsStagingTable = true;
  const StrategyFacts overwrite = {.strategy = Strategy::InsertOverwrite, .write = Write::OverwriteTable};
  return {.strategies = {appendRow(), merge, deleteInsert, overwrite, microbatch},
          .defaultStrategy = Strategy::Merge,
          .defaultStrategyWithKey = Strategy::Merge,
          .unsupportedStrategyFails = FailingRun::Second,
          .stagingTypeMacro = "dbt_snowflake_get_tmp_relation_type",
          .clusterSetting = "cluster_by"};
}

// dbt-bigquery: dbt_bigquery_validate_get_incremental_strategy, bq_validate_microbatch_config,
// bq_generate_incremental_insert_overwrite_build_sql, bigquery__get_merge_unique_key_match
IncrementalFacts bigQueryFacts() {
  StrategyFacts merge = mergeRow();
  merge.honoursTruthyNulls = true;
  merge.keyMatchMacros = {"get_merge_unique_key_match"};
  return {.strategies = {merge, overwriteRow(Strategy::InsertOverwrite, Lacking::FailsSecondRun),
                         overwriteRow(Strategy::Microbatch, Lacking::FailsFirstRun)},
          .defaultStrategy = Strategy::Merge,
          .defaultStrategyWithKey = Strategy::Merge,
          .allowsCustomStrategy = false,
          .partitionSetting = "partition_by",
          .partitionIsMap = true,
          .takesListedPartitions = true,
          .overwriteSkipsNullPartition = true,
          .guardsPartitionFilter = true,
          .declaresMaxPartition = true,
          .prunesOnlyByConstants = true,
          .clusterSetting = "cluster_by"};
}

// dbt-postgres: postgres__get_incremental_default_sql, postgres__get_incremental_microbatch_sql,
// postgres__equals
IncrementalFacts postgresFacts() {
  StrategyFacts merge = mergeRow();
  merge.honoursTruthyNulls = true;
  merge.keyMatchMacros = {"get_merge_unique_key_match", "equals"};
  return {.strategies = {appendRow(), merge, deleteInsertRow(kDest), asKeyedMicrobatch(merge)},
          .defaultStrategyWithKey = Strategy::DeleteInsert};
}

// dbt-redshift: redshift__get_merge_sql, redshift__get_delete_insert_merge_sql,
// redshift__get_incremental_microbatch_sql, _update_predicates
IncrementalFacts redshiftFacts() {
  StrategyFacts deleteInsert = deleteInsertRow(kDest);
  deleteInsert.predicateString = StringForList::Refused;
  StrategyFacts microbatch = batchDeleteRow(kDest);
  microbatch.predicateString = StringForList::Split;
  return {.strategies = {appendRow(), mergeRow(), deleteInsert, microbatch},
          .defaultStrategyWithKey = Strategy::DeleteInsert,
          .rewritesAlias = true};
}

// dbt-duckdb: duckdb__get_merge_sql, validate_merge_config, duckdb__get_delete_insert_merge_sql,
// duckdb__get_incremental_microbatch_sql, normalize_incremental_predicates
IncrementalFacts duckDbFacts() {
  StrategyFacts merge = mergeRow();
  merge.macro = "duckdb__get_merge_sql";
  merge.joinSetting = "merge_on_using_columns";
  merge.deleteSetting = "merge_clauses";
  merge.updateColumnsString = merge.excludeColumnsString = StringForList::Refused;
  StrategyFacts deleteInsert = deleteInsertRow({});
  deleteInsert.listKeyTargetAlias = "DBT_INCREMENTAL_TARGET";
  deleteInsert.brackets = Brackets::Each;
  StrategyFacts microbatch = batchDeleteRow({});
  microbatch.brackets = Brackets::Each;
  microbatch.refusesKey = microbatch.insertsOnlyBatch = true;
  merge.predicateString = microbatch.predicateString = StringForList::Accepted;
  return {.strategies = {appendRow(), merge, deleteInsert, microbatch},
          .defaultStrategy = Strategy::DeleteInsert,
          .defaultStrategyWithKey = Strategy::DeleteInsert,
          .duplicateMatchFails = false};
}

// dbt-databricks, on a SQL warehouse: dbt_databricks_validate_get_incremental_strategy,
// databricks__get_merge_sql, delete_insert_sql_impl, get_replace_where_sql, get_insert_replace_on_sql
IncrementalFacts databricksFacts() {
  StrategyFacts merge = onlyFor({"delta", "hudi"}, mergeRow());
  merge.brackets = Brackets::None;
  merge.deleteSetting = "not_matched_by_source_action";
  merge.unmatchedConditionSetting = "not_matched_by_source_condition";
  merge.skipInsertSetting = "skip_not_matched_step";
  merge.skipUpdateSetting = "skip_matched_step";
  merge.evolveSetting = "merge_with_schema_evolution";
  StrategyFacts deleteInsert = onlyFor({"delta"}, deleteInsertRow({}));
  deleteInsert.macro = {};
  deleteInsert.lacking = Lacking::FailsFirstRun;
  deleteInsert.predicateString = StringForList::Accepted;
  deleteInsert.takesPredicatesAlias = false;
  deleteInsert.predicatesFilterNewRows = true;
  merge.nullKeysMatch = deleteInsert.nullKeysMatch = merge.quotesKey = deleteInsert.quotesKey = true;
  const StrategyFacts replaceWhere = {.strategy = Strategy::ReplaceWhere,
                                      .write = Write::DeleteByPredicates,
                                      .formats = {"delta"},
                                      .takesPredicates = true,
                                      .predicateString = StringForList::Accepted};
  return {.strategies = {appendRow(), merge, deleteInsert,
                         overwriteRow(Strategy::InsertOverwrite, Lacking::OverwritesTable), replaceWhere,
                         onlyFor({"delta"}, batchDeleteRow({}))},
          .defaultStrategy = Strategy::Merge,
          .defaultStrategyWithKey = Strategy::Merge,
          .unsupportedStrategyFails = FailingRun::Second,
          .formatSetting = "file_format",
          .defaultFormat = "delta",
          .partitionSetting = "partition_by",
          .clusterSetting = "liquid_clustered_by",
          .overwritesByCluster = true,
          .replaceOnFlag = "use_replace_on_for_insert_overwrite",
          .hasReplaceOn = true,
          .hasAliasSettings = true};
}

// dbt-spark: dbt_spark_validate_get_incremental_strategy, dbt_spark_get_incremental_sql,
// spark__get_merge_sql
IncrementalFacts sparkFacts() {
  StrategyFacts merge = onlyFor({"delta", "iceberg", "hudi"}, mergeRow());
  merge.brackets = Brackets::None;
  return {.strategies = {appendRow(), merge, overwriteRow(Strategy::InsertOverwrite, Lacking::OverwritesTable),
                         overwriteRow(Strategy::Microbatch, Lacking::FailsSecondRun)},
          .allowsCustomStrategy = false,
          .formatSetting = "file_format",
          .defaultFormat = "parquet",
          .partitionSetting = "partition_by"};
}

// dbt-trino: trino__get_merge_sql, trino__get_delete_insert_merge_sql, trino__get_incremental_microbatch_sql
IncrementalFacts trinoFacts() {
  return {.strategies = {appendRow(), mergeRow(), deleteInsertRow({}), batchDeleteRow({})},
          .stagingTypeMacro = "get_incremental_tmp_relation_type",
          .overwriteProperty = "insert_existing_partitions_behavior"};
}

// dbt-athena: validate_get_incremental_strategy, iceberg_merge, the incremental materialization
IncrementalFacts athenaFacts() {
  StrategyFacts merge = onlyFor({"iceberg"}, mergeRow());
  merge.lacking = Lacking::FailsSecondRun;
  merge.macro = {};
  merge.deleteSetting = "delete_condition";
  merge.targetAlias = "target";
  merge.sourceAlias = "src";
  merge.takesPredicatesAlias = false;
  merge.brackets = Brackets::Whole;
  merge.updateColumnsString = StringForList::Ignored;
  merge.skipsUnknownUpdateColumns = true;
  return {.strategies = {appendRow(), merge, asKeyedMicrobatch(merge),
                         onlyFor({"hive"}, overwriteRow(Strategy::InsertOverwrite, Lacking::Inserts)),
                         onlyFor({"hive"}, overwriteRow(Strategy::Microbatch, Lacking::FailsFirstRun))},
          .defaultStrategy = Strategy::InsertOverwrite,
          .defaultStrategyWithKey = Strategy::InsertOverwrite,
          .allowsCustomStrategy = false,
          .formatSetting = "table_type",
          .defaultFormat = "hive",
          .partitionSetting = "partitioned_by"};
}

// dbt-clickhouse 1.10.3: the incremental materialization, calculate_incremental_strategy,
// validate_incremental_strategy
IncrementalFacts clickHouseFacts() {
  StrategyFacts deleteInsert = deleteInsertRow({});
  deleteInsert.macro = {};
  StrategyFacts microbatch = deleteInsert;
  microbatch.strategy = Strategy::Microbatch;
  microbatch.matchesOnlyInBatch = true;
  deleteInsert.ownName = "delete_insert";
  StrategyFacts legacy = {
      .strategy = Strategy::DeleteInsert, .write = Write::DeleteByKey, .ownName = "legacy", .copiesTable = true};
  StrategyFacts append = appendRow();
  StrategyFacts overwrite = overwriteRow(Strategy::InsertOverwrite, Lacking::FailsSecondRun);
  overwrite.refusesKey = true;
  append.refusesPredicates = legacy.refusesPredicates = overwrite.refusesPredicates = true;
  return {.strategies = {append, deleteInsert, legacy, microbatch, overwrite},
          .defaultStrategyWithKey = Strategy::DeleteInsert,
          .defaultStrategyField = "use_lw_deletes",
          .defaultWithoutField = "legacy",
          .allowsCustomStrategy = false,
          .plainInsertSetting = "inserts_only",
          .engineSetting = "engine",
          .foldingEngines = {"Replacing", "Summing", "Aggregating", "Collapsing", "Coalescing"},
          .ownSettings = {"primary_key"},
          .unsupportedStrategyFails = FailingRun::Second,
          .partitionSetting = "partition_by"};
}

template <IncrementalFacts (*Build)()>
const IncrementalFacts& builtOnce() {
  static const IncrementalFacts facts = Build();
  return facts;
}

}  // namespace

std::string_view nameOf(Strategy strategy) {
  return kStrategyNames.at(static_cast<std::size_t>(strategy));
}

Strategy strategyNamed(std::string_view name) {
  const auto found = std::find(kStrategyNames.begin(), kStrategyNames.end(), name);
  return found == kStrategyNames.end() ? Strategy::Custom : static_cast<Strategy>(found - kStrategyNames.begin());
}

const IncrementalFacts& incrementalFacts(Adapter adapter) {
  switch (adapter) {
    case Adapter::Snowflake: return builtOnce<snowflakeFacts>();
    case Adapter::BigQuery: return builtOnce<bigQueryFacts>();
    case Adapter::Postgres: return builtOnce<postgresFacts>();
    case Adapter::Redshift: return builtOnce<redshiftFacts>();
    case Adapter::DuckDb: return builtOnce<duckDbFacts>();
    case Adapter::Databricks: return builtOnce<databricksFacts>();
    case Adapter::Spark: return builtOnce<sparkFacts>();
    case Adapter::Trino: return builtOnce<trinoFacts>();
    case Adapter::ClickHouse: return builtOnce<clickHouseFacts>();
    case Adapter::Athena: break;
  }
  return builtOnce<athenaFacts>();
}

const StrategyFacts* findStrategy(Adapter adapter, Strategy strategy, std::string_view format) {
  return findStrategy(incrementalFacts(adapter), strategy, format);
}

const StrategyFacts* findStrategy(const IncrementalFacts& adapter, Strategy strategy, std::string_view format) {
  for (const StrategyFacts& row : adapter.strategies) {
    const bool fits =
        row.formats.empty() || std::find(row.formats.begin(), row.formats.end(), format) != row.formats.end();
    if (row.strategy == strategy && fits)
      return &row;
  }
  return nullptr;
}

}  // namespace inclint
