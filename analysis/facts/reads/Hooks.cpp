#include "analysis/facts/reads/Hooks.h"

#include <algorithm>
#include <array>
#include <functional>
#include <set>

#include "analysis/facts/query/StatementFacts.h"
#include "analysis/facts/reads/Timing.h"
#include "analysis/facts/rows/Link.h"
#include "analysis/facts/rows/Upstream.h"
#include "analysis/time/Containment.h"
#include "frontend/basic/Strings.h"
#include "frontend/sql/Scanner.h"

namespace inclint {
namespace {

/// A hook that a whole folder shares, and that is not given the table, logs or grants.
bool servesFolder(const dbt::Project& project, const dbt::Hook& hook) {
  const Span span = hook.sql.locate().span;
  return span.valid() && project.sources().file(span.file).path.ends_with("dbt_project.yml") &&
         hook.sql.str().find("this") == std::string::npos;
}

/// The table that a delete removes rows from, if it is the model's own.
const ir::Scan* ownTarget(Statement& deletion) {
  const RowNode& target = *drivers(deletion.facts().tree.root()).front();
  return target.as<ir::Scan>() != nullptr && deletion.table(target.relId).own ? target.as<ir::Scan>() : nullptr;
}

struct RenderedHook {
  dbt::Hook hook;
  dbt::RenderResult result;
};
using RenderedHooks = std::vector<RenderedHook>;

RenderedHooks renderHooks(const dbt::Project& project, dbt::NodeId model, std::string_view key, dbt::Mode mode) {
  RenderedHooks hooks;
  for (const dbt::Hook& hook : project.config(model).hooks(key))
    hooks.push_back({hook, project.renderText(model, hook.sql, {.mode = mode})});
  return hooks;
}

RenderedHooks preHooks(const ModelFacts& model) {
  return renderHooks(model.project(), model.id(), "pre_hook", dbt::Mode::Incremental);
}

RenderedHooks postHooks(const ModelFacts& model) {
  return renderHooks(model.project(), model.id(), "post_hook", dbt::Mode::Incremental);
}

RenderedHooks preHooksOfFirstBuild(const ModelFacts& model) {
  return renderHooks(model.project(), model.id(), "pre_hook", dbt::Mode::Full);
}

/// Whether a hook is unknown, or has a delete from the model's table that `accept` takes.
bool anyDelete(const ModelFacts& model, const RenderedHooks& hooks, const std::function<bool(const Flow&)>& accept) {
  const dbt::Project& project = model.project();
  for (const auto& [hook, result] : hooks) {
    if (result.failure)
      return true;
    for (const dbt::Rendering& rendering : result.variants) {
      if (const std::optional<Hole> hole = findHole(rendering.text.str())) {
        const SymbolInfo* info = project.symbols().root(hole->symbol);
        if (info == nullptr || (info->kind == SymbolInfo::Kind::MissingMacro && !servesFolder(project, hook)))
          return true;
      }
      for (ir::Query& query : ir::bindDeletes(rendering.text.str(), project.adapter())) {
        Statement statement(project, model.id(), rendering.text, std::move(query));
        const Flow flow({project, model.id(), model.plan(), statement, rendering});
        if (ownTarget(statement) != nullptr && accept(flow))
          return true;
      }
    }
  }
  return false;
}

/// The rows that a hook's window has and the filter's lacks, at the older end. With `hookIsOuter`, the other way round.
std::optional<time::Gap> gapBetween(const Flow& model, const Condition& filter, const Flow& hook, bool hookIsOuter) {
  if (filter.kind != Condition::Kind::Window || !filter.lower || !filter.lower->exact || hook.slice().size() != 1)
    return std::nullopt;
  for (const Condition* deleted : hook.conditions()) {
    if (!deleted->lower || !deleted->lower->exact)
      continue;
    const Derivation column = derivationOf(hook, deleted->subject);
    const std::optional<OutputValue> stored = column.input ? model.output(column.input->name) : std::nullopt;
    Link relation = stored ? link(model, filter.subject, stored->term) : Link{};
    if (relation.kind != Link::Kind::Same)
      continue;
    relation.right.insert(relation.right.end(), column.steps.begin(), column.steps.end());
    const time::Window cleared = deleted->window(relation.base, relation.right);
    const time::Window read = filter.window(relation.base, relation.left);
    const time::Containment result = hookIsOuter ? time::contains(cleared, read) : time::contains(read, cleared);
    if (const auto* gap = std::get_if<time::Gap>(&result); gap != nullptr && gap->side == time::Side::Lower)
      return *gap;
  }
  return std::nullopt;
}

/// The last part of each name in the hooks, and their keywords, in lower case. What cannot be rendered is a hole.
std::set<std::string> wordsOfHooks(const dbt::Project& project, const RenderedHooks& hooks) {
  const Dialect& dialect = dialectOf(project.adapter());
  std::set<std::string> words;
  for (const auto& [hook, result] : hooks) {
    if (result.failure)
      words.insert(holeText(Symbol::None));
    for (const dbt::Rendering& rendering : result.variants) {
      for (const sql::Token& token : sql::scan(rendering.text.str(), dialect)) {
        const std::string name = lower(sql::unquote(token, dialect));
        words.insert(name.substr(name.rfind('.') + 1));
      }
    }
  }
  return words;
}

/// `delete from {{ this }} where id in (select ..)`
bool onlyPurges(const ModelFacts& model, const RenderedHook& hook) {
  const std::set<std::string> words = wordsOfHooks(model.project(), {hook});
  const auto writes = [&](const char* verb) { return words.contains(verb); };
  // A test of the stored row's own values may tell an old copy from a new one.
  const auto onlyMatches = [](const Flow& deletion) {
    const auto isStored = [&](TermId column) { return deletion.table(*deletion[column].node).own; };
    return std::ranges::none_of(deletion.tree().nodes(), [&](const RowNode& node) {
      return std::ranges::any_of(node.conjuncts(), [&](ir::ScalarId test) {
        return !deletion.query()[test].hasSubquery &&
               std::ranges::all_of(deletion.terms().storedIn(deletion.terms().of(node, test)), isStored);
      });
    });
  };
  return std::ranges::none_of(std::array{"update", "insert", "merge", "truncate", "call"}, writes) &&
         !hook.result.failure && anyDelete(model, {hook}, onlyMatches);
}

bool namesOwnTable(const ModelFacts& model, const std::set<std::string>& words) {
  return words.contains("table") && words.contains(lower(model.project().relation(model.id()).identifier));
}

}  // namespace

bool hookMayDelete(const ModelFacts& model) {
  const auto always = [](const Flow&) { return true; };
  return anyDelete(model, model.once<preHooks>(), always) || anyDelete(model, model.once<postHooks>(), always);
}

bool hookMayPurgeDropped(const ModelFacts& model) {
  const auto looksElsewhere = [](const Flow& hook) {
    const auto scans = std::ranges::count_if(hook.tree().nodes(), &RowNode::as<ir::Scan>);
    return scans > 1 || std::ranges::none_of(hook.tree().nodes(), &RowNode::as<ir::Filter>) ||
           hook.slice().front().has(Condition::Kind::Window);
  };
  return anyDelete(model, model.once<preHooks>(), looksElsewhere) ||
         anyDelete(model, model.once<postHooks>(), looksElsewhere);
}

bool postHookMayDropCopies(const ModelFacts& model) {
  const auto comparesRows = [](const Flow& hook) {
    return std::ranges::count_if(hook.tree().nodes(), [&](const RowNode& node) {
             return node.as<ir::Scan>() != nullptr && hook.table(node).own;
           }) > 1;
  };
  bool found = false;
  anyDelete(model, model.once<postHooks>(), [&](const Flow& hook) { return found = comparesRows(hook); });
  return found;
}

bool preHookCreatesTable(const ModelFacts& model) {
  const std::set<std::string> words = wordsOfHooks(model.project(), model.once<preHooksOfFirstBuild>());
  return words.contains("create") && namesOwnTable(model, words);
}

std::optional<Location> findDeleteBeforeFirstBuild(const ModelFacts& model) {
  const dbt::Project& project = model.project();
  for (const auto& [hook, result] : model.once<preHooksOfFirstBuild>()) {
    if (result.failure || result.variants.size() != 1)
      continue;
    const Text& text = result.variants.front().text;
    // A script may test that the table exists.
    if (!lower(trim(text.str())).starts_with("delete"))
      continue;
    for (ir::Query& query : ir::bindDeletes(text.str(), project.adapter())) {
      Statement statement(project, model.id(), text, std::move(query));
      if (const ir::Scan* target = ownTarget(statement))
        return statement.locate(target->name);
    }
  }
  return std::nullopt;
}

bool hookMayChangeInput(const ModelFacts& model, const RowNode& node) {
  std::set<std::string> words = wordsOfHooks(model.project(), model.once<preHooks>());
  for (const RenderedHook& hook : model.once<postHooks>()) {
    if (!onlyPurges(model, hook))
      words.merge(wordsOfHooks(model.project(), {hook}));
  }
  words.erase(lower(model.project().relation(model.id()).identifier));
  return model.flow().tree().anyWithin(node, [&](const RowNode& each) {
    const auto* scan = each.as<ir::Scan>();
    return scan != nullptr && !model.flow().table(each).own && words.contains(scan->path.back());
  });
}

bool preHookMayClear(const ModelFacts& model, const Condition* filter) {
  const std::set<std::string> words = wordsOfHooks(model.project(), model.once<preHooks>());
  if (words.contains("create") && (words.contains("replace") || words.contains("drop")) && namesOwnTable(model, words))
    return true;
  return anyDelete(model, model.once<preHooks>(), [&](const Flow& hook) {
    if (filter == nullptr)
      return true;
    // A limit on retention leaves the recent rows. A watermark is taken after the delete, from the rows that are left.
    const std::vector<const Condition*>& tests = hook.conditions();
    const bool keepsRecent = tests.size() == 1 && !hook.slices().ceilings().empty();
    const bool goesBack = tests.size() == 2 && tests.back()->kind == Condition::Kind::Window &&
                          filter->watermark() != nullptr && !filter->watermark()->fetched &&
                          filter->lower->bound.kind == time::Bound::Kind::Simple && hasLookback(*filter);
    return !keepsRecent && !goesBack && !gapBetween(model.flow(), *filter, hook, /*hookIsOuter=*/true);
  });
}

std::optional<HookGap> findHookGap(const ModelFacts& model) {
  const Flow& flow = model.flow();
  std::optional<HookGap> found;
  if (flow.slice().size() != 1)
    return found;
  anyDelete(model, model.once<preHooks>(), [&](const Flow& hook) {
    const bool empties =
        std::ranges::none_of(hook.tree().nodes(), [](const RowNode& node) { return !node.conjuncts().empty(); });
    // The first condition is the table itself.
    if (hook.conditions().size() != 2 && !empties)
      return false;
    for (const Condition* filter : flow.conditions()) {
      // A watermark is taken after the delete, and so goes back with it.
      if (filter->watermark() != nullptr || filter->rolling)
        continue;
      if (const auto reach = empties && filter->lower && filter->lower->countsFrom(time::Anchor::Kind::Clock)
                                 ? reachOf(flow, *filter)
                                 : std::nullopt)
        found = HookGap{filter, hook.conditions().back()->location, {.youngest = reach->greatest, .everyRun = true}};
      else if (const auto gap = gapBetween(flow, *filter, hook, /*hookIsOuter=*/false); gap && gap->everyRun)
        found = HookGap{filter, hook.conditions().back()->location, *gap};
    }
    return found.has_value();
  });
  return found;
}

bool hookMayAddColumns(const dbt::Project& project, dbt::NodeId model) {
  if (project.config(model).materialized() == "view")
    return false;
  const std::set<std::string> words = wordsOfHooks(project, renderHooks(project, model, "post_hook", dbt::Mode::Full));
  const auto isUnknown = [&](const std::string& word) {
    const std::optional<Hole> hole = findHole(word);
    const SymbolInfo* info = hole ? project.symbols().root(hole->symbol) : nullptr;
    return hole && (info == nullptr || info->kind != SymbolInfo::Kind::Target);
  };
  return words.contains("add") || words.contains("rename") || words.contains("replace") || words.contains("call") ||
         std::ranges::any_of(words, isUnknown);
}

}  // namespace inclint
