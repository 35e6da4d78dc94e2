#include "frontend/adapter/Adapter.h"

#include <algorithm>
#include <array>

#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

constexpr std::array<std::string_view, 9> kAdapterNames = {"snowflake",  "bigquery", "postgres", "redshift", "duckdb",
                                                           "databricks", "spark",    "trino",    "athena"};
constexpr std::array<std::string_view, 9> kDisplayNames = {"Snowflake",  "BigQuery", "Postgres", "Redshift", "DuckDB",
                                                           "Databricks", "Spark",    "Trino",    "Athena"};

}  // namespace

std::string_view nameOf(Adapter adapter) {
  return kAdapterNames.at(static_cast<std::size_t>(adapter));
}

std::string_view displayName(Adapter adapter) {
  return kDisplayNames.at(static_cast<std::size_t>(adapter));
}

std::optional<Adapter> adapterNamed(std::string_view name) {
  const auto found = std::find(kAdapterNames.begin(), kAdapterNames.end(), lower(name));
  if (found == kAdapterNames.end())
    return std::nullopt;
  return static_cast<Adapter>(found - kAdapterNames.begin());
}

std::vector<std::string> adapterNames() {
  return {kAdapterNames.begin(), kAdapterNames.end()};
}

}  // namespace inclint
