#include "tools/driver/changes/ProjectState.h"

#include "frontend/basic/Format.h"
#include "frontend/basic/Hash.h"
#include "frontend/basic/Parallel.h"
#include "frontend/basic/Symbol.h"
#include "tools/driver/changes/ComparableSql.h"

namespace inclint::cli {
namespace {

SettingState settingStateOf(const dbt::Project& project, dbt::NodeId id, const dbt::Setting& setting) {
  Hash value;
  value.add(describeHoles(setting.value.repr(), project.symbols()));
  if ((setting.key == "pre_hook" || setting.key == "post_hook") && project.node(id).kind != dbt::NodeKind::Source) {
    for (const dbt::Hook& hook : project.config(id).hooks(setting.key))
      value.add(comparableSql(project, project.renderText(id, hook.sql, {})));
  }
  SettingState state{value.value()};
  for (const Span& span : {setting.keyLocation.span, setting.value.location().span}) {
    if (span.valid())
      state.places.push_back(format("{}:{}", project.sources().pathOf(span.file), span.begin));
  }
  return state;
}

NodeState nodeStateOf(const dbt::Project& project, dbt::NodeId id) {
  const dbt::Node& node = project.node(id);
  const dbt::Config& config = project.config(id);
  NodeState state{.name = node.displayName(), .materialized = config.materialized()};
  for (const dbt::Setting& setting : config.settings())
    state.settings.emplace(setting.key, settingStateOf(project, id, setting));
  if (node.language != dbt::Language::Sql || !config.enabled())
    return state;

  for (const dbt::NodeId parent : project.parents(id))
    state.parents.insert(project.node(parent).uniqueId());
  using Purpose = NodeState::Purpose;
  const auto render = [&](Purpose purpose, const dbt::RenderRequest& request) {
    state.sql[purpose] = Hash().add(comparableSql(project, project.render(id, request))).value();
  };
  state.sql[Purpose::TableName] = Hash().add(describeHoles(project.relation(id).render(), project.symbols())).value();
  render(Purpose::FirstBuild, {.mode = dbt::Mode::Full});
  if (config.isIncremental())
    render(Purpose::IncrementalRun, {.mode = dbt::Mode::Incremental});
  if (config["incremental_strategy"].str() == "microbatch")
    render(Purpose::Batch, {.batch = dbt::BatchWindow{Instant(), shift(Instant(), TimeUnit::Day, 1), "19700101"}});
  project.release(id);
  return state;
}

void addProject(const OpenProject& open, const LintOptions& options, ProjectState& state) {
  const std::string& folder = open.site().folder;
  ProjectResult result = lintProject(open, open.error() ? std::vector<dbt::NodeId>() : open.models(), options, nullptr);
  for (Reported& finding : result.findings) {
    FindingKey key = keyOf(open.site(), finding);
    NodeKey node(folder, finding.model ? open.project().node(*finding.model).uniqueId() : "");
    state.findings.emplace(std::move(key), FindingState{std::move(node), std::move(finding)});
  }
  if (open.error())
    return;
  const dbt::Project& project = open.project();
  const std::vector<dbt::NodeId> ids = project.nodes();
  std::vector<NodeState> nodes(ids.size());
  parallelFor(ids.size(), options.project.threads, [&](std::size_t i) { nodes[i] = nodeStateOf(project, ids[i]); });
  for (std::size_t i = 0; i < ids.size(); ++i) {
    nodes[i].isAnalyzed = !result.notAnalyzed.contains(nodes[i].name);
    // A disabled model can have the id of an enabled one.
    const NodeKey key(folder, project.node(ids[i]).uniqueId());
    if (project.config(ids[i]).enabled() || !state.nodes.contains(key))
      state.nodes[key] = std::move(nodes[i]);
  }
}

}  // namespace

FindingKey keyOf(const ProjectSite& site, const Reported& finding) {
  return {site.folder, finding.diagnostic.fingerprint, finding.hazard.instance};
}

ProjectState stateOf(const std::vector<ProjectSite>& sites, const LintOptions& options, const FileSystem& files) {
  LintOptions everything = options;
  everything.ignore.clear();
  everything.only.clear();
  everything.verify = false;
  everything.project.operands.clear();
  everything.project.select.clear();
  everything.project.exclude.clear();
  ProjectState state;
  for (const ProjectSite& site : sites) {
    const OpenProject open(ProjectSite{site.folder, /*whole=*/true}, everything.project, Scope::Affected, &files);
    addProject(open, everything, state);
  }
  return state;
}

}  // namespace inclint::cli
