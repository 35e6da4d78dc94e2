#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>

#include "analysis/facts/model/CachedSummary.h"
#include "analysis/facts/model/Outcomes.h"
#include "analysis/facts/rows/Flow.h"
#include "frontend/basic/Strings.h"

namespace inclint {

/// An incremental model `m`, in a project of its own. In its SQL, `[[ .. ]]` is under `is_incremental()`.
class Subject {
 public:
  explicit Subject(const std::string& sql, std::map<std::string, std::string> others = {},
                   const std::string& config = "unique_key='id'", Adapter adapter = Adapter::Snowflake)
      : files_(filesFor(sql, std::move(others), config)),
        sources_(files_),
        project_(std::get<0>(dbt::Project::open(sources_, {.directory = "/p", .adapter = adapter}))),
        facts_(*project_, cachedSummaries()),
        outcomes_(facts_, *project_->findRef("m")) {}

  const ProjectFacts& project() const { return facts_; }
  const Outcomes& outcomes() const { return outcomes_; }
  const ModelFacts& model() const { return outcomes_.all().front(); }
  const Flow& flow() const { return model().flow(); }
  TermId term(const std::string& output) const { return flow().output(output).value().term; }
  Traits traits(const std::string& output) const { return flow().traits(flow().output(output).value()); }

 private:
  static std::map<std::string, std::string> filesFor(std::string sql, std::map<std::string, std::string> others,
                                                     const std::string& config) {
    sql = replaceAll(replaceAll(sql, "[[", "{% if is_incremental() %}"), "]]", "{% endif %}");
    others["m.sql"] = "{{ config(materialized='incremental', " + config + ") }}\n" + sql;
    std::map<std::string, std::string> files = {{"/p/dbt_project.yml", "name: p\n"}};
    for (auto& [name, text] : others)
      files[joinPath("/p/models", name)] = std::move(text);
    return files;
  }

  MemoryFileSystem files_;
  SourceManager sources_;
  std::unique_ptr<dbt::Project> project_;
  ProjectFacts facts_;
  Outcomes outcomes_;
};

}  // namespace inclint
