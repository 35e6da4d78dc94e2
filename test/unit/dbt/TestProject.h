#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "frontend/dbt/Project.h"

namespace inclint::dbt {

/// A project named `shop` in the folder `/p` of a file system in memory, on Snowflake in `db.main`.
class TestProject {
 public:
  using Files = std::map<std::string, std::string>;

  static ProjectOptions usualOptions() { return {.adapter = Adapter::Snowflake, .database = "db", .schema = "main"}; }

  explicit TestProject(Files files, ProjectOptions options = usualOptions())
      : files_(rooted(std::move(files))), sources_(files_) {
    options.directory = "/p";
    opened_ = Project::open(sources_, std::move(options));
  }

  const Project& operator*() const { return *std::get<std::unique_ptr<Project>>(opened_); }
  const Project* operator->() const { return &**this; }
  const Error* openError() const { return std::get_if<Error>(&opened_); }

  NodeId model(const std::string& name) const {
    for (const NodeId id : (*this)->models()) {
      if ((*this)->node(id).displayName() == name)
        return id;
    }
    throw std::out_of_range("no model " + name);
  }

  const Config& config(const std::string& name) const { return (*this)->config(model(name)); }

  /// The variants on one line each, joined by " | ", or the failure.
  std::string render(const std::string& name, const RenderRequest& request = {}) const {
    return describe((*this)->render(model(name), request));
  }

  std::string describe(const RenderResult& result) const {
    if (result.failure)
      return describe(*result.failure);
    std::vector<std::string> texts;
    texts.reserve(result.variants.size());
    for (const Rendering& variant : result.variants)
      texts.push_back(oneLine(withPlainHoles(variant.text.str())));
    return join(texts, " | ");
  }

  std::string describe(const Failure& failure) const {
    return format("{} {}: {}", failure.certain ? "error" : "unsure", where(failure.error.location.span),
                  failure.error.message);
  }

  /// "models/a.sql:2"
  std::string where(const Span& span) const {
    if (!span.valid())
      return "nowhere";
    return format("{}:{}", sources_.file(span.file).path.substr(3), sources_.lineColumn(span.file, span.begin).line);
  }

  std::string names(const std::vector<NodeId>& ids) const {
    std::vector<std::string> all;
    all.reserve(ids.size());
    for (const NodeId id : ids)
      all.push_back((*this)->node(id).displayName());
    return join(all, " ");
  }

 private:
  static Files rooted(Files files) {
    files.emplace("dbt_project.yml", "name: shop");
    Files result;
    for (auto& [path, text] : files)
      result.emplace(joinPath("/p", path), std::move(text));
    return result;
  }

  static std::string withPlainHoles(std::string text) {
    while (const std::optional<Hole> hole = findHole(text))
      text.replace(hole->begin, hole->end - hole->begin, "?");
    return text;
  }

  MemoryFileSystem files_;
  SourceManager sources_;
  std::variant<std::unique_ptr<Project>, Error> opened_;
};

}  // namespace inclint::dbt
