#include "tools/inclint/Workspace.h"

#include <algorithm>
#include <iterator>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "frontend/dbt/Selector.h"
#include "frontend/dbt/Yaml.h"
#include "tools/inclint/Console.h"
#include "tools/inclint/Failure.h"
#include "tools/inclint/Files.h"
#include "tools/inclint/Names.h"

#ifdef _WIN32
#include <cstdlib>
#else
extern "C" char** environ;
#endif

namespace inclint::cli {
namespace {

std::map<std::string, std::string> processEnvironment() {
  std::map<std::string, std::string> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const std::size_t equals = text.find('=');
    variables.emplace(text.substr(0, equals), text.substr(equals + 1));
  }
  return variables;
}

std::optional<std::string> firstGiven(const std::string& option, const std::string& setting = {}) {
  if (option.empty() && setting.empty())
    return std::nullopt;
  return option.empty() ? setting : option;
}

std::optional<std::string> firstGivenPath(const std::string& option, const std::string& setting) {
  return firstGiven(option.empty() ? option : absolutePath(option), setting);
}

dbt::Data parseVarsOption(SourceManager& sources, const std::string& text) {
  const dbt::YamlDocument document = dbt::parseYaml(sources.add("--vars", text));
  const char* example = "for example: --vars '{lookback_days: 3}'";
  if (document.error)
    throw Failure(located(sources, document.error->location.span, document.error->message), example);
  if (!document.root.isMap() && !document.root.isNull())
    throw Failure("`--vars` must be a YAML dictionary", example);
  return document.root;
}

std::vector<std::string> unmatchedEverywhere(const std::vector<std::vector<std::string>>& unmatchedByProject) {
  std::vector<std::string> everywhere = unmatchedByProject.empty() ? std::vector<std::string>() : unmatchedByProject[0];
  for (const std::vector<std::string>& unmatched : unmatchedByProject) {
    std::erase_if(everywhere, [&](const std::string& criterion) {
      return std::find(unmatched.begin(), unmatched.end(), criterion) == unmatched.end();
    });
  }
  return everywhere;
}

Failure noSuchModel(const std::string& operand, const std::vector<std::unique_ptr<OpenProject>>& projects) {
  std::vector<std::string> names;
  for (const auto& open : projects) {
    for (const dbt::NodeId id : open->project().models())
      names.push_back(open->project().node(id).displayName());
  }
  return Failure(unknownName("model", operand, names));
}

}  // namespace

OpenProject::OpenProject(ProjectSite site, const ProjectOptions& options, Scope scope, const FileSystem* files)
    : site_(std::move(site)), options_(options), scope_(scope), settings_(loadSettings(site_.folder)) {
  if (files == nullptr && !options.noCache)
    files = &listings_.emplace(cache_.emplace(site_.folder));
  sources_ = std::make_unique<SourceManager>(files != nullptr ? *files : diskFileSystem());

  auto opened = dbt::Project::open(*sources_, dbtOptions());
  if (const Error* error = std::get_if<Error>(&opened)) {
    if (error->kind == Error::Kind::Usage) {
      const bool namesProject = error->location.valid() || site_.folder == workingFolder();
      throw Failure(namesProject ? located(*sources_, error->location.span, error->message)
                                 : format("{}: {}", shownPath(site_.folder), error->message));
    }
    error_ = *error;
    return;
  }
  project_ = std::move(std::get<std::unique_ptr<dbt::Project>>(opened));
  facts_ = std::make_unique<ProjectFacts>(*project_, settings_.analysis);
}

OpenProject::~OpenProject() {
  saveCache();
}

void OpenProject::saveCache() const {
  if (cache_)
    cache_->save();
}

dbt::ProjectOptions OpenProject::dbtOptions() {
  dbt::ProjectOptions result = profileOptions(site_.folder, options_, settings_);
  result.database = firstGiven(options_.database);
  result.schema = firstGiven(options_.schema);
  result.vars = parseVarsOption(*sources_, options_.vars);
  result.runtimeVars = settings_.runtimeVars;
  result.catalog = firstGivenPath(options_.catalog, settings_.catalog);
  if (options_.showsClock)
    result.now = options_.now;
  result.cache = cache_ ? &*cache_ : nullptr;
  result.threads = options_.threads;
  return result;
}

bool OpenProject::isEditable(const std::string& path) const {
  const std::string relative = "/" + relativePath(path, site_.folder);
  return relative.find("/dbt_packages/") == std::string::npos && relative.find("/dbt_modules/") == std::string::npos;
}

std::vector<dbt::NodeId> OpenProject::select(const std::vector<std::string>& select,
                                             const std::vector<std::string>& exclude,
                                             std::vector<std::string>& unmatched) const {
  dbt::Selection selection = dbt::selectModels(*project_, select, exclude);
  if (selection.error)
    throw Failure(selection.error->message);
  unmatched.insert(unmatched.end(), selection.unmatched.begin(), selection.unmatched.end());
  return std::move(selection.models);
}

std::vector<dbt::NodeId> OpenProject::operandModels(std::vector<std::string>& unmatched) const {
  if (scope_ == Scope::Affected) {
    std::vector<dbt::NodeId> models = site_.whole ? project_->models() : project_->affectedModels(site_.paths);
    if (options_.select.empty())
      std::erase_if(models, [&](dbt::NodeId id) {
        return !project_->node(id).inRootProject && !isEditable(project_->node(id).path);
      });
    return models;
  }
  if (site_.whole)
    return project_->models();
  const std::vector<dbt::NodeId> byPath = project_->modelsAt(site_.paths);
  const std::vector<dbt::NodeId> byName = site_.names.empty() ? byPath : select(site_.names, {}, unmatched);
  std::vector<dbt::NodeId> models;
  std::set_union(byPath.begin(), byPath.end(), byName.begin(), byName.end(), std::back_inserter(models));
  return models;
}

const OpenProject::Chosen& OpenProject::selection() const {
  return selection_.get([&] {
    Chosen chosen;
    chosen.models = operandModels(chosen.unmatched);
    if (!options_.select.empty() || !options_.exclude.empty()) {
      const std::vector<dbt::NodeId> selected = select(options_.select, options_.exclude, chosen.unmatched);
      std::erase_if(chosen.models,
                    [&](dbt::NodeId id) { return !std::binary_search(selected.begin(), selected.end(), id); });
    }
    return chosen;
  });
}

std::vector<std::unique_ptr<OpenProject>> openProjects(const ProjectOptions& options) {
  std::vector<std::unique_ptr<OpenProject>> projects;
  std::vector<std::vector<std::string>> unmatched;
  for (ProjectSite& site : findProjects(options.projectDir, options.operands, Scope::Named)) {
    const OpenProject& open =
        *projects.emplace_back(std::make_unique<OpenProject>(std::move(site), options, Scope::Named));
    if (const std::optional<Error>& error = open.error())
      throw Failure(located(open.sources(), error->location.span, error->message));
    unmatched.push_back(open.unmatched());
  }
  for (const std::string& criterion : unmatchedEverywhere(unmatched)) {
    if (std::find(options.operands.begin(), options.operands.end(), criterion) != options.operands.end())
      throw noSuchModel(criterion, projects);
  }
  warnOfUnmatched(unmatched);
  const bool noModel =
      std::all_of(projects.begin(), projects.end(), [](const auto& open) { return open->models().empty(); });
  if (noModel && !options.operands.empty())
    throw Failure(format("no model is selected by {}", quotedList(options.operands)));
  return projects;
}

dbt::ProjectOptions profileOptions(const std::string& folder, const ProjectOptions& options, const Settings& settings) {
  return {.directory = folder,
          .adapter = options.adapter ? options.adapter : settings.adapter,
          .profilesDirectory = firstGivenPath(options.profilesDir, settings.profilesDir),
          .target = firstGiven(options.target, settings.target),
          .environment = processEnvironment()};
}

void warnOfUnmatched(const std::vector<std::vector<std::string>>& unmatchedByProject) {
  for (const std::string& criterion : unmatchedEverywhere(unmatchedByProject))
    tell("warning", format("the selection criterion `{}` matches no node", criterion));
}

}  // namespace inclint::cli
