#include "frontend/dbt/nodes/Dependencies.h"

#include <algorithm>
#include <unordered_set>

#include "frontend/basic/Hash.h"
#include "frontend/basic/Parallel.h"
#include "frontend/dbt/context/DbtMacros.h"
#include "frontend/dbt/load/Codec.h"
#include "frontend/dbt/load/Paths.h"
#include "frontend/dbt/nodes/Configure.h"
#include "frontend/dbt/nodes/Naming.h"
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

std::uint64_t referenceKey(RelationUse::Kind kind, std::string_view qualifier, std::string_view name,
                           std::string_view version) {
  return Hash().add(static_cast<std::uint64_t>(kind)).add(qualifier).add(name).add(version).value();
}

/// The keys of every reference that could mean the node.
std::vector<std::uint64_t> keysNaming(const NodeRecord& record) {
  const Node& node = record.node;
  if (node.kind == NodeKind::Source)
    return {referenceKey(RelationUse::Kind::Source, node.sourceName, node.name, "")};
  std::vector<std::uint64_t> keys;
  for (const std::string_view package : {std::string_view(), std::string_view(node.package)}) {
    if (record.isLatestVersion)
      keys.push_back(referenceKey(RelationUse::Kind::Ref, package, node.name, ""));
    if (!node.version.empty())
      keys.push_back(referenceKey(RelationUse::Kind::Ref, package, node.name, node.version));
  }
  return keys;
}

NodeReads readsIn(const Trace& trace) {
  std::set<std::uint64_t> keys;
  for (const Reference& each : trace.references)
    keys.insert(referenceKey(each.kind, each.qualifier, each.name, each.version));
  return {{keys.begin(), keys.end()}, {trace.macroFiles.begin(), trace.macroFiles.end()}};
}

/// Keeps what each node reads between runs. A record holds while the options, the project files, the names of the
/// macros, the node's own files, the macro files that it used and the environment variables that were read are
/// unchanged.
class ReadsCache {
 public:
  ReadsCache(const Workspace& workspace, const Cache& cache) : workspace_(workspace), cache_(cache) {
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

  std::optional<NodeReads> find(NodeId id) const {
    const std::optional<std::string_view> record = cache_.find(keyOf(id), stampOf(id));
    if (!record)
      return std::nullopt;
    Decoder in(*record);
    NodeReads reads{in.numbers(), in.numbers()};
    const std::string_view variables = in.string();
    return in.number() == stampOfInputs(reads, variables) ? std::optional(std::move(reads)) : std::nullopt;
  }

  void store(NodeId id, const NodeReads& reads) const {
    Encoder names;
    for (const std::string& name : workspace_.invocation->environmentRead())
      names.string(name);
    const std::string variables = names.take();
    Encoder out;
    out.numbers(reads.references).numbers(reads.macroFiles).string(variables).number(stampOfInputs(reads, variables));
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

  /// `variables` is a record of their names.
  std::uint64_t stampOfInputs(const NodeReads& reads, std::string_view variables) const {
    const std::vector<FileSummary>& files = workspace_.macros.files();
    const std::map<std::string, std::string>& environment = workspace_.invocation->options().environment;
    Hash hash;
    for (const std::uint64_t file : reads.macroFiles)
      hash.add(file < files.size() ? files[file].stamp : 0);
    for (Decoder names(variables); !names.atEnd();) {
      const auto found = environment.find(std::string(names.string()));
      hash.add(found == environment.end() ? "" : '=' + found->second);
    }
    return hash.value();
  }

  const Workspace& workspace_;
  const Cache& cache_;
  Hash shared_;
};

NodeReads readsOf(const Workspace& workspace, NodeId id, const std::optional<ReadsCache>& cache) {
  if (std::optional<NodeReads> known = cache ? cache->find(id) : std::nullopt)
    return std::move(*known);
  const Trace trace = traceAllModes(workspace, id);
  NodeReads reads = readsIn(trace);
  if (cache && !trace.dependsOnOtherNodes)
    cache->store(id, reads);
  return reads;
}

DependencyGraph buildGraph(const Workspace& workspace) {
  const ProjectOptions& options = workspace.invocation->options();
  std::optional<ReadsCache> cache;
  if (options.cache)
    cache.emplace(workspace, *options.cache);
  DependencyGraph graph;
  graph.reads.resize(workspace.nodes.builtCount());
  parallelFor(graph.reads.size(), options.threads,
              [&](std::size_t i) { graph.reads[i] = readsOf(workspace, static_cast<NodeId>(i), cache); });
  for (std::size_t i = 0; i < graph.reads.size(); ++i) {
    for (const std::uint64_t key : graph.reads[i].references)
      graph.readers.emplace_back(key, static_cast<NodeId>(i));
  }
  std::sort(graph.readers.begin(), graph.readers.end());
  return graph;
}

/// Renders every node in every mode, apart from those whose inputs are as the cache remembers them.
const DependencyGraph& dependencyGraph(const Workspace& workspace) {
  return workspace.graph.get([&] { return buildGraph(workspace); });
}

class PathSet {
 public:
  explicit PathSet(const std::vector<std::string>& paths) : paths_(paths.begin(), paths.end()) {
    for (const std::string& path : paths)
      lengths_.insert(path.size());
  }

  /// Whether the set has the file or a folder above it.
  bool covers(std::string_view path) const {
    return std::any_of(lengths_.begin(), lengths_.end(), [&](std::size_t length) {
      const std::string_view start = path.substr(0, length);
      return isWithin(path, start) && paths_.contains(start);
    });
  }

 private:
  std::unordered_set<std::string_view> paths_;
  std::set<std::size_t> lengths_;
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
  std::unordered_set<std::uint64_t> macroFiles;
  for (std::size_t i = 0; i < workspace.macros.files().size(); ++i) {
    if (paths.covers(workspace.macros.files()[i].file->path))
      macroFiles.insert(i);
  }
  const auto usesMacroFile = [&](std::size_t node) {
    const std::vector<std::uint64_t>& used = dependencyGraph(workspace).reads[node].macroFiles;
    return std::any_of(used.begin(), used.end(), [&](std::uint64_t file) { return macroFiles.contains(file); });
  };
  for (std::size_t i = 0; i < workspace.nodes.builtCount(); ++i) {
    const NodeRecord& record = workspace.nodes[static_cast<NodeId>(i)];
    if (paths.covers(record.node.path) || (record.entry && properties.contains(record.entry->summary)) ||
        (!macroFiles.empty() && usesMacroFile(i)))
      changed.push_back(static_cast<NodeId>(i));
  }
  return changed;
}

}  // namespace

const std::vector<NodeId>& childrenOf(const Workspace& workspace, NodeId id) {
  return workspace.state(id).children.get([&] {
    const auto& readers = dependencyGraph(workspace).readers;
    std::set<NodeId> children;
    for (const std::uint64_t key : keysNaming(workspace.nodes[id])) {
      auto reader = std::lower_bound(readers.begin(), readers.end(), std::pair(key, NodeId{}));
      for (; reader != readers.end() && reader->first == key; ++reader)
        children.insert(reader->second);
    }
    return std::vector<NodeId>(children.begin(), children.end());
  });
}

std::vector<NodeId> modelsAffectedBy(const Workspace& workspace, const std::vector<std::string>& paths) {
  const std::vector<NodeId>& models = workspace.nodes.models();
  const PathSet given(paths);
  if (affectsEveryModel(workspace, given) || modelsWithin(workspace, paths).size() == models.size())
    return models;
  std::vector<bool> affected(workspace.nodes.size(), false);
  std::vector<NodeId> pending = nodesChangedBy(workspace, given);
  for (const NodeId id : pending)
    affected[indexOf(id)] = true;
  while (!pending.empty()) {
    const NodeId next = pending.back();
    pending.pop_back();
    for (const NodeId child : childrenOf(workspace, next)) {
      if (!affected[indexOf(child)] && !configOf(workspace, child).isIncremental())
        pending.push_back(child);
      affected[indexOf(child)] = true;
    }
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
