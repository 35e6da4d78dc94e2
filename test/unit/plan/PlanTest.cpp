#include <gtest/gtest.h>

#include "analysis/plan/Batches.h"
#include "analysis/plan/Settings.h"
#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"
#include "frontend/dbt/Project.h"

namespace inclint::plan {
namespace {

using enum Adapter;

constexpr const char* kBatched =
    "incremental_strategy='microbatch', event_time='at', batch_size='day', begin='2025-01-01'";

WritePlan planOf(Adapter adapter, const std::string& settings, const std::string& macros = {}) {
  const MemoryFileSystem files(
      {{"/p/dbt_project.yml", "name: p"},
       {"/p/macros/m.sql", macros},
       {"/p/models/m.sql", "{{ config(materialized='incremental', " + settings + ") }} select 1"}});
  SourceManager sources(files);
  const auto opened = dbt::Project::open(sources, {.directory = "/p", .adapter = adapter});
  const dbt::Project& project = *std::get<0>(opened);
  return planWrite(project, project.models().front());
}

std::string batched(const std::string& more) {
  return kBatched + (", " + more);
}

TEST(WritePlan, SaysWhatReallyHappens) {
  const std::tuple<Adapter, std::string, Write> cases[] = {
      {Snowflake, "unique_key='id'", Write::Merge},
      {Snowflake, "unique_key=[]", Write::Insert},
      {Snowflake, "unique_key=env_var('KEY')", Write::Merge},
      {Snowflake, "incremental_strategy=env_var('HOW')", Write::Custom},
      {Snowflake, "incremental_strategy='insert_overwrite', partition_by=['d']", Write::OverwriteTable},
      {Postgres, "unique_key='id'", Write::DeleteByKey},
      {Postgres, batched("unique_key='id'"), Write::Merge},
      {Redshift, batched("unique_key='id'"), Write::DeleteByBatch},
      {DuckDb, "incremental_strategy='merge', merge_on_using_columns=['id']", Write::Merge},
      {Trino, "unique_key='id'", Write::Insert},
      {BigQuery, "incremental_strategy='insert_overwrite', partition_by={'field': 'd'}", Write::OverwritePartitions},
      {BigQuery, batched("partition_by={'field': 'd'}, partitions=['1']"), Write::OverwriteListed},
      {Spark, "incremental_strategy='insert_overwrite'", Write::OverwriteTable},
      {Databricks, "incremental_strategy='insert_overwrite', liquid_clustered_by='d'", Write::OverwritePartitions},
      {Databricks, "incremental_strategy='replace_where'", Write::Insert},
      {Athena, "unique_key='id'", Write::Insert},
      {Athena, batched("table_type='iceberg', unique_key='id'"), Write::Merge},
      {Athena, batched("table_type=env_var('TYPE')"), Write::Custom},
  };
  for (const auto& [adapter, settings, write] : cases)
    EXPECT_EQ(planOf(adapter, settings).write, write) << nameOf(adapter) << ": " << settings;
}

TEST(WritePlan, NamesTheSettingAndTheRunThatFails) {
  const std::tuple<Adapter, std::string, const char*, FailingRun> cases[] = {
      {BigQuery, "incremental_strategy='append'", "incremental_strategy", FailingRun::First},
      {Snowflake, "incremental_strategy='upsert'", "incremental_strategy", FailingRun::Second},
      {Databricks, "unique_key='id', file_format='parquet'", "incremental_strategy", FailingRun::First},
      {Databricks, "incremental_strategy='delete+insert'", "unique_key", FailingRun::First},
      {Postgres, kBatched, "unique_key", FailingRun::Second},
      {DuckDb, batched("unique_key='id'"), "unique_key", FailingRun::Second},
      {Trino, batched("lookback='3'"), "lookback", FailingRun::Parse},
      {BigQuery, batched("partition_by={'field': 'at'}"), "partition_by", FailingRun::First},
      {BigQuery, "partition_by='d'", "partition_by", FailingRun::First},
      {Snowflake, "unique_key='id', predicates='a'", "predicates", FailingRun::Second},
      {Snowflake, "unique_key='a, b'", "unique_key", FailingRun::Second},
      {Snowflake, "on_schema_change='append'", "on_schema_change", FailingRun::Never},
      {Snowflake, "contract={'enforced': true}", "on_schema_change", FailingRun::Parse},
  };
  for (const auto& [adapter, settings, setting, fails] : cases) {
    const WritePlan plan = planOf(adapter, settings);
    ASSERT_EQ(plan.problems.size(), 1U) << settings;
    EXPECT_EQ(plan.problems.front().setting, setting) << settings;
    EXPECT_EQ(plan.problems.front().fails, fails) << settings;
    EXPECT_TRUE(plan.problems.front().location.valid()) << settings;
  }
}

TEST(WritePlan, FindsNoProblemWhereTheAdapterAcceptsTheForm) {
  const std::pair<Adapter, std::string> cases[] = {
      {DuckDb, "incremental_strategy='merge', unique_key='id', incremental_predicates='a'"},
      {DuckDb, "unique_key='a, b'"},
      {Snowflake, "incremental_predicates='a'"},
      {Snowflake, "unique_key='id', incremental_predicates=env_var('LIMITS')"},
      {Spark, "incremental_strategy='merge', unique_key='id', file_format=env_var('FORMAT')"},
  };
  for (const auto& [adapter, settings] : cases)
    EXPECT_TRUE(planOf(adapter, settings).problems.empty()) << settings;
}

TEST(WritePlan, ListsIgnoredSettings) {
  const WritePlan plan = planOf(Trino, "unique_key='id', predicates=['a'], merge_update_columns=['b']");
  std::vector<std::string> settings;
  for (const IgnoredSetting& ignored : plan.ignored)
    settings.push_back(ignored.setting);
  EXPECT_EQ(join(settings, " "), "unique_key predicates merge_update_columns");
  EXPECT_TRUE(plan.key.none());
  EXPECT_TRUE(plan.predicates.none());
}

TEST(WritePlan, KnowsWhatAPredicateSees) {
  const PredicateScope listKey = planOf(DuckDb, "unique_key=['id'], predicates=['a']").scope;
  EXPECT_EQ(listKey.targetAlias, "DBT_INCREMENTAL_TARGET");
  EXPECT_TRUE(listKey.bareIsAmbiguous);
  EXPECT_FALSE(planOf(DuckDb, "unique_key='id', predicates=['a']").scope.bareIsAmbiguous);
  EXPECT_EQ(planOf(Databricks, "unique_key='id', target_alias='t'").scope.targetAlias, "t");
  EXPECT_FALSE(planOf(Databricks, "incremental_strategy='replace_where', predicates=['a']").scope.orEscapes);
  EXPECT_TRUE(planOf(Databricks, "incremental_strategy='replace_where', predicates=['a', 'b']").scope.orEscapes);
}

TEST(WritePlan, SplitsAKeyThatWorksAsTwoColumns) {
  const TextList key = planOf(Postgres, "unique_key='a,  b'").key;
  ASSERT_EQ(key.items.size(), 2U);
  EXPECT_EQ(key.items.back().str(), "b");
}

TEST(WritePlan, FindsTheProjectsMacros) {
  const WritePlan custom =
      planOf(Postgres, "incremental_strategy='mine'", "{% macro get_incremental_mine_sql(a) %}{% endmacro %}");
  EXPECT_EQ(custom.write, Write::Custom);
  EXPECT_TRUE(custom.problems.empty());

  const WritePlan replaced =
      planOf(Snowflake, "unique_key='id'", "{% macro snowflake__get_merge_sql() %}{% endmacro %}");
  EXPECT_EQ(replaced.write, Write::Merge);
  EXPECT_EQ(replaced.overridingMacro, "get_merge_sql");

  const WritePlan own = planOf(Trino, "incremental_strategy='merge', unique_key='a, b'",
                               "{% materialization incremental, adapter='trino' %}{% endmaterialization %}");
  EXPECT_EQ(own.write, Write::Merge);
  EXPECT_EQ(own.overridingMacro, kOwnMaterialization);
  EXPECT_TRUE(own.problems.empty());
}

TEST(Keys, MustMakeSenseAfterAnAlias) {
  for (const char* key : {"id", "\"a, b\"", "id::varchar(10)", "payload:id", "id || '-'", "注文"})
    EXPECT_FALSE(cannotFollowAlias(key)) << key;
  for (const char* key : {"a, b", "concat(a, b)", "a || '-' || b", "a+b", "'x'", ""})
    EXPECT_TRUE(cannotFollowAlias(key)) << key;
}

Instant at(const char* text) {
  return parseInstant(text).value().local;
}

std::string labelsOf(const Batch& span, TimeUnit size) {
  const std::vector<Batch> batches = cutIntoBatches(span, size).value();
  std::vector<std::string> labels;
  for (const Batch& batch : batches)
    labels.push_back(batchLabel(batch.start, size));
  return join(labels, " ");
}

TEST(Batches, FollowDbtsArithmetic) {
  using enum TimeUnit;
  EXPECT_EQ(labelsOf(incrementalSpan(Day, 2, at("2024-03-01 10:00:00")), Day), "2024-02-28 2024-02-29 2024-03-01");
  EXPECT_EQ(labelsOf(incrementalSpan(Day, 0, at("2024-03-01")), Day), "2024-03-01");
  EXPECT_EQ(labelsOf(incrementalSpan(Hour, 1, at("2025-01-01 00:59:00")), Hour), "2024-12-31T23 2025-01-01T00");
  EXPECT_EQ(labelsOf(fullSpan(Month, at("2024-12-31"), at("2025-02-01")), Month), "2024-12 2025-01 2025-02");
  EXPECT_EQ(labelsOf(fullSpan(Year, at("2030-06-01"), at("2025-02-01")), Year), "2030");
  EXPECT_EQ(labelsOf(backfillSpan(Day, at("2025-03-01 06:00:00"), at("2025-03-02")), Day), "2025-03-01");
  EXPECT_EQ(labelsOf(backfillSpan(Day, at("2025-03-01"), at("2025-03-02 00:00:01")), Day), "2025-03-01 2025-03-02");
  EXPECT_EQ(batchId(at("2025-03-15 09:00:00"), Hour), "20250315T09");
}

TEST(Batches, StopAtTheLimit) {
  const Instant start = at("2000-01-01");
  const auto hours = static_cast<std::int64_t>(limits::kBatches);
  EXPECT_TRUE(cutIntoBatches({start, shift(start, TimeUnit::Hour, hours)}, TimeUnit::Hour));
  EXPECT_FALSE(cutIntoBatches({start, shift(start, TimeUnit::Hour, hours + 1)}, TimeUnit::Hour));
}

}  // namespace
}  // namespace inclint::plan
