#include "frontend/dbt/nodes/Dependencies.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/basic/Hash.h"
#include "frontend/basic/Parallel.h"
#include "frontend/dbt/context/DbtMacros.h"
#include "frontend/dbt/load/Codec.h"
#include "frontend/dbt/nodes/Configure.h"
#include "frontend/dbt/nodes/Naming.h"
#include "frontend/dbt/nodes/References.h"
#include "frontend/dbt/nodes/Render.h"

namespace inclint::dbt {
namespace {

Trace traceAllModes(const Workspace& workspace, NodeId id) {
  Trace trace = configuredOf(workspace, id).trace;
  if (workspace.nodes[id].node.language != Language::Sql || !configOf(workspace, id).enabled())
    return trace;
  const NodeView node = viewOf(workspace, id);
  renderNode(workspace, node, {.mode = Mode::Full}, trace);
  if (node.config->isIncremental())
    renderNode(workspace, node, {.mode = Mode::Incremental}, trace);
  traceHooks(workspace, node, Mode::Incremental, trace);
  return trace;
}

/// Keeps each node's trace between runs. A record holds while the options, the project files, the names of the macros,
/// the node's own files, the macro files that it used and the environment variables that were read are unchanged.
class TraceCache {
 public:
  TraceCache(const Workspace& workspace, const Cache& cache) : workspace_(workspace), cache_(cache) {
    const Invocation& invocation = *workspace.invocation;
    const ProjectOptions& options = invocation.options();
    shared_.add(invocation.knownTarget().repr()).add(options.vars.repr());
    shared_.add(options.now ? formatDateTime(*options.now) : "")
        .add(options.catalog ? cache.stampOf(*options.catalog) : 0);
    for (const std::string& name : options.runtimeVars)
      shared_.add(name);
    for (const std::string& name : workspace.packages.missing)
      shared_.add(name);
    for (const Package& package : workspace.packages.all)
      shared_.add(cache.stampOf(package.directory + "/dbt_project.yml"));
    for (const MacroEntry& macro : workspace.macros.entries())
      shared_.add(macro.name).add(macro.file);
  }

  std::optional<Trace> find(NodeId id) const {
    const std::optional<std::string_view> record = cache_.find(keyOf(id), stampOf(id));
    if (!record)
      return std::nullopt;
    Decoder in(*record);
    Trace trace;
    std::set<std::string> variables;
    for (std::uint64_t left = in.number(); left > 0 && !in.atEnd(); --left)
      trace.macroFiles.insert(in.number());
    for (std::uint64_t left = in.number(); left > 0 && !in.atEnd(); --left)
      variables.emplace(in.string());
    if (in.number() != stampOfInputs(trace, variables))
      return std::nullopt;
    while (!in.atEnd()) {
      trace.references.push_back({static_cast<RelationUse::Kind>(in.number()), std::string(in.string()),
                                  std::string(in.string()), std::string(in.string())});
    }
    return trace;
  }

  void store(NodeId id, const Trace& trace) const {
    const std::set<std::string> variables = workspace_.invocation->environmentRead();
    Encoder out;
    out.number(trace.macroFiles.size());
    for (const std::size_t file : trace.macroFiles)
      out.number(file);
    out.number(variables.size());
    for (const std::string& name : variables)
      out.string(name);
    out.number(stampOfInputs(trace, variables));
    std::unordered_set<std::string> seen;
    for (const Reference& each : trace.references) {
      if (seen.insert(each.qualifier + '\n' + each.name + '\n' + each.version).second)
        out.number(static_cast<std::uint64_t>(each.kind)).string(each.qualifier).string(each.name).string(each.version);
    }
    cache_.store(keyOf(id), stampOf(id), out.take());
  }

 private:
  std::string keyOf(NodeId id) const {
    const Node& node = workspace_.nodes[id].node;
    return "reads:" + node.path + ':' + node.name;
  }

  std::uint64_t stampOf(NodeId id) const {
    const NodeRecord& record = workspace_.nodes[id];
    return Hash(shared_)
        .add(cache_.stampOf(record.node.path))
        .add(record.entry ? record.entry->summary->stamp : 0)
        .value();
  }

  std::uint64_t stampOfInputs(const Trace& trace, const std::set<std::string>& variables) const {
    const std::vector<FileSummary>& files = workspace_.macros.files();
    const std::map<std::string, std::string>& environment = workspace_.invocation->options().environment;
    Hash hash;
    for (const std::size_t file : trace.macroFiles)
      hash.add(file < files.size() ? files[file].stamp : 0);
    for (const std::string& name : variables) {
      const auto found = environment.find(name);
      hash.add(found == environment.end() ? "" : '=' + found->second);
    }
    return hash.value();
  }

  const Workspace& workspace_;
  const Cache& cache_;
  Hash shared_;
};

struct NodeReads {
  std::vector<NodeId> parents;
  std::set<std::size_t> macroFiles;
};

NodeReads readsOf(const Workspace& workspace, NodeId id, const std::optional<TraceCache>& cache) {
  std::optional<Trace> trace = cache ? cache->find(id) : std::nullopt;
  if (!trace) {
    trace = traceAllModes(workspace, id);
    // A rendering that stopped at a missing node would go further once that node exists.
    if (cache && !parsedOf(workspace, id).failure)
      cache->store(id, *trace);
  }
  NodeReads reads{.macroFiles = std::move(trace->macroFiles)};
  for (const Reference& reference : trace->references) {
    const std::vector<NodeId> candidates = candidatesFor(workspace, workspace.nodes[id].package(), reference);
    reads.parents.insert(reads.parents.end(), candidates.begin(), candidates.end());
  }
  std::sort(reads.parents.begin(), reads.parents.end());
  reads.parents.erase(std::unique(reads.parents.begin(), reads.parents.end()), reads.parents.end());
  return reads;
}

DependencyGraph buildGraph(const Workspace& workspace) {
  const ProjectOptions& options = workspace.invocation->options();
  std::optional<TraceCache> cache;
  if (options.cache)
    cache.emplace(workspace, *options.cache);
  std::vector<NodeReads> reads(workspace.nodes.builtCount());
  parallelFor(reads.size(), options.threads,
              [&](std::size_t i) { reads[i] = readsOf(workspace, static_cast<NodeId>(i), cache); });

  DependencyGraph graph;
  graph.children.resize(workspace.nodes.size());
  graph.macroUsers.resize(workspace.macros.files().size());
  for (std::size_t i = 0; i < reads.size(); ++i) {
    for (const NodeId parent : reads[i].parents)
      graph.children[indexOf(parent)].push_back(static_cast<NodeId>(i));
    for (const std::size_t file : reads[i].macroFiles)
      graph.macroUsers[file].push_back(static_cast<NodeId>(i));
  }
  return graph;
}

class PathSet {
 public:
  explicit PathSet(const std::vector<std::string>& paths) : paths_(paths.begin(), paths.end()) {}

  /// Whether the set has the file or a folder above it.
  bool covers(std::string_view path) const {
    for (std::size_t end = path.size(); end != std::string_view::npos && end > 0; end = path.rfind('/', end - 1)) {
      if (paths_.contains(path.substr(0, end)))
        return true;
    }
    return paths_.contains("/");
  }

 private:
  std::unordered_set<std::string_view> paths_;
};

/// dbt calls these by itself, for any model.
bool isCalledByDbt(std::string_view macro) {
  return macro.starts_with("materialization_") || isDbtMacro(withoutDispatchPrefix(macro));
}

bool affectsEveryModel(const Workspace& workspace, const PathSet& paths) {
  for (const Package& package : workspace.packages.all) {
    for (const char* name : {"/dbt_project.yml", "/packages.yml", "/dependencies.yml", "/.dbtignore"}) {
      if (paths.covers(package.directory + name))
        return true;
    }
  }
  const std::deque<MacroEntry>& macros = workspace.macros.entries();
  return std::any_of(macros.begin(), macros.end(), [&](const MacroEntry& macro) {
    return paths.covers(workspace.macros.files()[macro.file].file->path) && isCalledByDbt(macro.name);
  });
}

std::vector<NodeId> nodesChangedBy(const Workspace& workspace, const PathSet& paths) {
  std::vector<NodeId> changed;
  const auto add = [&](const std::vector<NodeId>& nodes) { changed.insert(changed.end(), nodes.begin(), nodes.end()); };
  std::unordered_set<const FileSummary*> properties;
  for (const FileSummary& file : workspace.properties.files()) {
    if (paths.covers(file.file->path)) {
      properties.insert(&file);
      add(workspace.nodes.sourcesIn(file));
    }
  }
  for (std::size_t i = 0; i < workspace.nodes.builtCount(); ++i) {
    const NodeRecord& record = workspace.nodes[static_cast<NodeId>(i)];
    if (paths.covers(record.node.path) || (record.entry && properties.contains(record.entry->summary)))
      changed.push_back(static_cast<NodeId>(i));
  }
  for (std::size_t i = 0; i < workspace.macros.files().size(); ++i) {
    if (paths.covers(workspace.macros.files()[i].file->path))
      add(dependencyGraph(workspace).macroUsers[i]);
  }
  return changed;
}

}  // namespace

const DependencyGraph& dependencyGraph(const Workspace& workspace) {
  return workspace.graph.get([&] { return buildGraph(workspace); });
}

std::vector<NodeId> modelsAffectedBy(const Workspace& workspace, const std::vector<std::string>& paths) {
  const std::vector<NodeId>& models = workspace.nodes.models();
  const PathSet given(paths);
  if (affectsEveryModel(workspace, given) || modelsWithin(workspace, paths).size() == models.size())
    return models;
  std::vector<bool> affected(workspace.nodes.size(), false);
  for (std::vector<NodeId> pending = nodesChangedBy(workspace, given); !pending.empty();) {
    const std::size_t next = indexOf(pending.back());
    pending.pop_back();
    if (affected[next])
      continue;
    affected[next] = true;
    const std::vector<NodeId>& children = dependencyGraph(workspace).children[next];
    pending.insert(pending.end(), children.begin(), children.end());
  }
  std::vector<NodeId> result = models;
  std::erase_if(result, [&](NodeId id) { return !affected[indexOf(id)]; });
  return result;
}

std::vector<NodeId> modelsWithin(const Workspace& workspace, const std::vector<std::string>& paths) {
  const PathSet given(paths);
  std::vector<NodeId> result = workspace.nodes.models();
  std::erase_if(result, [&](NodeId id) { return !given.covers(workspace.nodes[id].node.path); });
  return result;
}

}  // namespace inclint::dbt
