#include "frontend/adapter/Naming.h"

#include <array>
#include <vector>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

using StoredCase = NamingFacts::StoredCase;

constexpr QuotePolicy kUnquoted = {false, false, false};

// In the order of `Adapter`. Each row is from the adapter's subclass of `BaseRelation`: its `quote_character`,
// `quote_policy`, `include_policy`, `require_alias` and `_render_event_time_filtered`.
constexpr std::array<NamingFacts, 9> kNaming = {{
    // SnowflakeRelation, dbt-snowflake 1.12.0rc1
    {.quoting = kUnquoted, .storedCase = StoredCase::UpperUnlessQuoted, .batchEdge = "to_timestamp_tz('{}')"},
    // BigQueryRelation, dbt-bigquery 1.12.0rc1
    {.quote = '`', .batchColumn = "cast({} as timestamp)"},
    // PostgresRelation, dbt-postgres 1.11.0rc1
    {.storedCase = StoredCase::LowerUnlessQuoted, .aliasesBatchInput = true},
    // RedshiftRelation, dbt-redshift 1.11.0rc5
    {.storedCase = StoredCase::Lower},
    // DuckDBRelation, dbt-duckdb 1.11.0
    {},
    // DatabricksRelation, dbt-databricks 1.12.4
    {.quote = '`', .lowersRelations = true},
    // SparkRelation, dbt-spark 1.11.0rc1
    {.quote = '`', .quoting = kUnquoted, .hasDatabase = false},
    // TrinoRelation, dbt-trino 1.10.2
    {.storedCase = StoredCase::Lower, .batchEdge = "TIMESTAMP '{}'"},
    // AthenaRelation, dbt-athena 1.11.0rc1
    {.storedCase = StoredCase::Lower, .batchColumn = "cast({} as timestamp)", .batchEdge = "timestamp '{}'"},
}};

}  // namespace

const NamingFacts& namingFacts(Adapter adapter) {
  return kNaming.at(static_cast<std::size_t>(adapter));
}

std::string quoteName(Adapter adapter, std::string_view name) {
  const char quote = namingFacts(adapter).quote;
  return quote + std::string(name) + quote;
}

std::string storedName(Adapter adapter, std::string_view name, bool quoted) {
  switch (namingFacts(adapter).storedCase) {
    case StoredCase::UpperUnlessQuoted: return quoted ? std::string(name) : upper(name);
    case StoredCase::LowerUnlessQuoted: return quoted ? std::string(name) : lower(name);
    case StoredCase::Lower: return lower(name);
    case StoredCase::AsWritten: break;
  }
  return std::string(name);
}

std::string spellRelation(Adapter adapter, std::string_view database, std::string_view schema,
                          std::string_view identifier, const QuotePolicy& quoting) {
  const NamingFacts& facts = namingFacts(adapter);
  std::vector<std::string> parts;
  const auto add = [&](std::string_view part, bool quoted) {
    if (!part.empty())
      parts.push_back(quoted ? quoteName(adapter, part) : std::string(part));
  };
  if (facts.hasDatabase)
    add(database, quoting.database);
  add(schema, quoting.schema);
  add(identifier, quoting.identifier);
  const std::string name = join(parts, ".");
  return facts.lowersRelations ? lower(name) : name;
}

std::string spellBatchEdge(Instant time) {
  return formatDateTime(time) + "+00:00";
}

BatchInputFilter batchInputFilter(Adapter adapter, std::string_view identifier, std::string_view eventTime,
                                  Instant start, Instant end) {
  const NamingFacts& facts = namingFacts(adapter);
  std::string after =
      format(" where {0} >= {1} and {0} < {2})", format(facts.batchColumn, eventTime),
             format(facts.batchEdge, spellBatchEdge(start)), format(facts.batchEdge, spellBatchEdge(end)));
  if (facts.aliasesBatchInput)
    after += format(" _dbt_et_filter_subq_{}", identifier);
  return {"(select * from ", std::move(after)};
}

}  // namespace inclint
