#include "tools/verify/translate/Program.h"

#include <algorithm>

#include "analysis/facts/model/Outcomes.h"
#include "analysis/facts/query/StatementFacts.h"
#include "analysis/facts/writes/Predicates.h"
#include "analysis/plan/Settings.h"
#include "frontend/adapter/Semantics.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "frontend/sql/Scanner.h"
#include "tools/verify/translate/Fidelity.h"
#include "tools/verify/translate/Types.h"

namespace inclint::verify {
namespace {

using Op = Expr::Op;
using Frame = Lowering::Frame;

/// Each adds an action of its own to a merge.
constexpr const char* kMergeClauses[] = {"merge_clauses", "delete_condition", "merge_update_set_expressions",
                                         "merge_update_columns_rules"};

class Translator {
 public:
  Translator(const ModelFacts& model, Program& program)
      : model_(model),
        plan_(model.plan()),
        program_(program),
        algebra_(program.algebra),
        lowering_(*program.lowering) {}

  void run() {
    checkWrite();
    const dbt::Rendering& first = model_.first()->rendering();
    const dbt::Rendering& later = model_.incremental()->rendering();
    Frame& full = lowering_.frame({model_.first()->statement(), &first, model_.id()});
    incremental_ = &lowering_.frame(
        {model_.incremental()->statement(), &later, model_.id(), plan_.microbatch.has_value(), &first.text});
    lowering_.setFull(full);
    program_.full = lowering_.root(full);
    program_.incremental = lowering_.root(*incremental_);
    for (const std::string& name : lowering_.outputNames(full, full.statement->query().root())) {
      if (lowering_.output(full, name))
        lowering_.stored(name, model_.start());
    }
    addWrite();
    program_.preHooks = hooks("pre_hook", dbt::Mode::Incremental);
    program_.postHooks = hooks("post_hook", dbt::Mode::Incremental);
    program_.postHooksOfBuild = hooks("post_hook", dbt::Mode::Full);
    for (const Text& sql : later.queries)
      addDeletions(sql, later, program_.preHooks);
    pairColumns();
    describeFields(*full.statement);
    inferTypes(algebra_, program_.traits);
    checkFidelity(program_);
  }

 private:
  void checkWrite() {
    for (const plan::Problem& problem : plan_.problems) {
      if (problem.fails != FailingRun::Never)
        throw Unsupported{"dbt refuses its config: " + problem.message, problem.location};
    }
    if (plan_.write == Write::Custom || plan_.overridingMacro == plan::kOwnMaterialization)
      throw Unsupported{"a macro of the project, or a setting that is not known, decides how rows are written",
                        plan_.strategyLocation};
    for (const plan::TextList* list : {&plan_.key, &plan_.predicates, &plan_.updateColumns, &plan_.excludeColumns}) {
      if (list->unknown)
        throw Unsupported{format("`{}` is not known", list->setting), list->location};
    }
    for (const char* setting : kMergeClauses) {
      if (plan_.write == Write::Merge && model_.config()[setting].truthy())
        throw Unsupported{format("a merge with `{}` cannot be run", setting),
                          model_.config().find(setting)->keyLocation};
    }
    if (plan_.mergeDeletes)
      throw Unsupported{"a merge that deletes rows cannot be run", plan_.strategyLocation};
    if (!plan_.overridingMacro.empty())
      program_.assumptions.push_back(format("the project's `{}` writes rows as dbt's own does", plan_.overridingMacro));
  }

  ExprId bound(const Text& text, std::optional<ir::Expression> expression, const std::vector<std::string>& sides) {
    if (!expression)
      throw Unsupported{
          format("`{}` is not understood", describeHoles(oneLine(text.str()), model_.project().symbols())),
          text.locate()};
    Frame& frame = lowering_.frame(*incremental_, text, std::move(expression->query));
    for (std::size_t index = 0; index < expression->tables.size(); ++index)
      frame.sides[expression->tables[index]] = sides[index];
    return lowering_.scalar(frame, expression->root);
  }

  /// A column, or an expression over the columns, of one side of the write.
  ExprId ofSide(const Text& text, const std::string& side) {
    if (const std::optional<std::string> name = columnNamed(text.str()))
      return lowering_.sideColumn(side, *name, text.locate());
    auto parsed = ir::bindExpression(text.str(), plan_.adapter, {{.takesBareNames = true}});
    auto* expression = std::get_if<ir::Expression>(&parsed);
    return bound(text, expression != nullptr ? std::optional(std::move(*expression)) : std::nullopt, {side});
  }

  void addColumnsOf(ExprId value, std::vector<std::size_t>& positions) const {
    for (const ExprId id : algebra_.exprsIn({value})) {
      if (algebra_[id].op == Op::Column)
        positions.push_back(*algebra_[algebra_[id].column].stored);
    }
  }

  void addWrite() {
    WriteTerms& write = program_.write;
    for (const Text& item : plan_.key.items) {
      const std::string sign = plan_.nullKeysMatch ? "is not distinct from" : "=";
      const ExprId target = ofSide(item, "target");
      write.keyTests.push_back(algebra_.add(
          Expr{Op::Compare, Type::Boolean, "({0} " + sign + " {1})", {{target}, {ofSide(item, "source")}}, sign}));
      addColumnsOf(target, program_.key);
    }
    addPredicates();
    if (plan_.write == Write::Merge) {
      write.updates = conditionIn({"matched_condition", "update_condition", "merge_update_condition"});
      write.inserts = conditionIn({"not_matched_condition", "insert_condition", "merge_insert_condition"});
      write.skipsInsert = model_.config()["skip_not_matched_step"].truthy();
    }
    if (plan_.microbatch) {
      if (!plan_.microbatch->eventTime || !plan_.microbatch->batchSize || !plan_.microbatch->lookback)
        throw Unsupported{"a setting of microbatch is not known", plan_.strategyLocation};
      const auto asTime = [&](const char* side) {
        return algebra_.add(
            Expr{Op::Cast, Type::Timestamp, "{0}", {{ofSide(*plan_.microbatch->eventTime, side), Expr::Takes::Any}}});
      };
      write.eventTime = {asTime("target"), asTime("source")};
      addColumnsOf(write.eventTime->first, program_.partitioning);
    }
    if (plan_.write != Write::OverwritePartitions && plan_.write != Write::OverwriteListed)
      return;
    if (!plan_.partitioning || plan_.partitioning->columns.unknown || plan_.partitioning->listed.unknown)
      throw Unsupported{"its partitions are not known", plan_.strategyLocation};
    for (const Text& item : plan_.partitioning->columns.items) {
      write.partitions.emplace_back(partitionOf(ofSide(item, "target")), partitionOf(ofSide(item, "source")));
      addColumnsOf(write.partitions.back().first, program_.partitioning);
    }
    for (const Text& item : plan_.partitioning->listed.items)
      write.listed.push_back(bound(item, bindPredicate(model_, item), {"target", "source"}));
  }

  /// The condition in whichever of these settings is set. Each adapter has its own name for it.
  std::vector<ExprId> conditionIn(std::initializer_list<const char*> settings) {
    std::vector<ExprId> tests;
    for (const char* setting : settings) {
      for (const Text& text : model_.config().texts(setting).value)
        tests.push_back(bound(text, bindPredicate(model_, text), {"target", "source"}));
    }
    return tests;
  }

  ExprId partitionOf(ExprId value) {
    const plan::Partitioning& partitioning = *plan_.partitioning;
    if (partitioning.range) {
      const std::string pattern =
          format("floor(({{0}} - ({})) / {})", partitioning.range->start, partitioning.range->interval);
      return algebra_.add(Expr{Op::Function, Type::Number, pattern, {{value, Expr::Takes::Number}}});
    }
    if (!partitioning.granularity || partitioning.dataType == "int64")
      return value;
    return algebra_.add(Expr{Op::Truncate,
                             {},
                             format("date_trunc('{}', {{0}})", nameOf(*partitioning.granularity)),
                             {{value, Expr::Takes::Time}},
                             {},
                             *partitioning.granularity});
  }

  void addPredicates() {
    // A project's own merge may take a list that begins with a word of its own, and build the condition from the rest.
    const std::vector<Text>& items = plan_.predicates.items;
    if (items.empty() || (!plan_.overridingMacro.empty() && columnNamed(items.front().str())))
      return;
    const std::vector<std::string> sides{plan_.scope.filtersNewRows ? "source" : "target", "source"};
    if (!plan_.scope.orEscapes) {
      for (const Text& item : items)
        program_.write.predicates.push_back(bound(item, bindPredicate(model_, item), sides));
      return;
    }
    Text all;
    for (const Text& item : items) {
      all.append(all.empty() ? "" : "\nand ");
      all.append(item);
    }
    std::optional<ir::Expression> expression = bindPredicate(model_, all);
    const bool escapes = expression && expression->topLevelOr;
    const ExprId test = bound(all, std::move(expression), sides);
    program_.write.predicates = {escapes ? algebra_[test][0] : test};
    for (std::size_t index = 1; escapes && index < algebra_[test].size(); ++index)
      program_.write.alternatives.push_back(algebra_[test][index]);
  }

  std::vector<Deletion> hooks(const char* setting, dbt::Mode mode) {
    std::vector<Deletion> deletions;
    for (const dbt::Hook& hook : model_.config().hooks(setting)) {
      if (!hook.transaction && !semanticsOf(plan_.adapter).runsLateHooks)
        continue;
      const dbt::RenderResult result = model_.project().renderText(model_.id(), hook.sql, {.mode = mode});
      if (result.failure)
        program_.doubt = {format("a `{}` cannot be rendered: {}", setting, result.failure->error.message),
                          hook.sql.locate()};
      for (const dbt::Rendering& rendering : result.variants) {
        const std::size_t before = deletions.size();
        addDeletions(rendering.text, model_.incremental()->rendering(), deletions);
        for (const Text& sql : rendering.queries)
          addDeletions(sql, model_.incremental()->rendering(), deletions);
        if (deletions.size() > before && result.variants.size() > 1)
          throw Unsupported{format("it is not known whether a `{}` deletes rows", setting), hook.sql.locate()};
      }
    }
    return deletions;
  }

  bool namesOwnTable(const Text& sql, Range range) const {
    return std::ranges::any_of(sql.marks(range), [&](Symbol mark) {
      const SymbolInfo* info = model_.project().symbols().find(mark);
      return info != nullptr && info->kind == SymbolInfo::Kind::Relation &&
             info->name == model_.project().node(model_.id()).uniqueId();
    });
  }

  /// The number of statements that delete from the model's table. Throws for one that changes it in another way.
  std::size_t countDeletes(const Text& sql) {
    const std::vector<sql::Token> tokens = sql::scan(sql.str(), dialectOf(plan_.adapter));
    std::size_t deletes = 0;
    for (auto first = tokens.begin(); first != tokens.end();) {
      const auto end = std::find_if(first, tokens.end(), [](const sql::Token& token) { return token.is(";"); });
      const auto is = [&](auto... words) { return (first->is(words) || ...); };
      // The table that a statement writes is named within its first few words.
      const Range head{first->range.begin, (end - first > 3 ? first + 3 : first == end ? first : end - 1)->range.end};
      const bool own = namesOwnTable(sql, head);
      deletes += own && is("delete", "truncate") ? 1 : 0;
      if (own && is("update", "insert", "merge", "drop"))
        throw Unsupported{format("a hook's `{}` on the model's table cannot be run", lower(first->text)),
                          sql.locate(head)};
      const std::optional<Hole> hole = findHole(first->text);
      if (hole || is("call", "execute", "do"))
        program_.doubt = {
            hole ? "a hook is unknown: " + whyUnknown(model_.project(), hole->symbol) : "a hook calls a procedure",
            sql.locate(head)};
      first = end == tokens.end() ? end : end + 1;
    }
    return deletes;
  }

  void addDeletions(const Text& sql, const dbt::Rendering& rendering, std::vector<Deletion>& deletions) {
    const std::size_t expected = deletions.size() + countDeletes(sql);
    for (ir::Query& query : ir::bindDeletes(sql.str(), plan_.adapter)) {
      Frame& frame = lowering_.frame(Frame{.rendering = &rendering, .node = model_.id()}, sql, std::move(query));
      const ir::Query& deleted = frame.statement->query();
      ir::RelId target = deleted.root();
      while (!ir::inputs(deleted[target]).empty())
        target = ir::inputs(deleted[target]).front();
      if (!std::holds_alternative<ir::Scan>(deleted[target].node) || !frame.statement->table(target).own)
        continue;
      const RelId rows = lowering_.root(frame);
      deletions.push_back({rows, lowering_.rowNumber(frame, target)});
    }
    if (deletions.size() < expected)
      throw Unsupported{"a hook's `delete` is not understood", sql.locate()};
  }

  /// Lowering one column of the incremental query may ask for another of the table.
  void pairColumns() {
    const auto lists = [](const plan::TextList& list, const std::string& name) {
      return std::ranges::any_of(list.items, [&](const Text& item) { return columnNamed(item.str()) == name; });
    };
    for (std::size_t position = 0; position < algebra_.stored.size(); ++position) {
      const std::string name = algebra_.stored[position].name;
      const std::optional<ExprId> value = lowering_.output(*incremental_, name);
      if (!value)
        throw Unsupported{format("an incremental run does not give the column `{}`", name),
                          algebra_.locate(algebra_.stored[position].full)};
      algebra_.stored[position].incremental = value;
      algebra_.stored[position].testedNotNull = model_.testedNotNull(name);
      Uses uses = algebra_[*value].uses;
      uses.add(algebra_[algebra_.stored[position].full].uses);
      if (!uses.clock && !uses.parameter && !uses.random && !uses.unknown)
        program_.compared.push_back(position);
      const bool listed =
          plan_.updateColumns.items.empty() ? !lists(plan_.excludeColumns, name) : lists(plan_.updateColumns, name);
      if (listed && !model_.config()["skip_matched_step"].truthy())
        program_.write.updated.push_back(position);
    }
    if (program_.compared.empty())
      throw Unsupported{"every column holds the clock, a random value or one that is not known", model_.start()};
  }

  void describeFields(Statement& statement) {
    Lineage lineage(statement.facts().ancestries, &model_.projectFacts());
    for (const Field& field : algebra_.fields) {
      const Table& table = algebra_[field.input].table;
      // A path has the declarations of its table, and the name of its last member.
      program_.traits.push_back(lineage.traits(InputColumn{table, field.name(), field.location}));
    }
  }

  const ModelFacts& model_;
  const plan::WritePlan& plan_;
  Program& program_;
  Algebra& algebra_;
  Lowering& lowering_;
  Frame* incremental_ = nullptr;
};

}  // namespace

std::vector<ExprId> Program::conditions() const {
  std::vector<ExprId> all;
  for (const std::vector<ExprId>* tests :
       {&write.predicates, &write.alternatives, &write.listed, &write.updates, &write.inserts})
    all.insert(all.end(), tests->begin(), tests->end());
  for (const Rel& rel : algebra.rels) {
    const std::vector<ExprId> own = rel.conditions();
    all.insert(all.end(), own.begin(), own.end());
  }
  return all;
}

std::unique_ptr<Program> translate(const ModelFacts& model, const Reading& reading) {
  auto program = std::make_unique<Program>();
  program->plan = &model.plan();
  program->lowering =
      std::make_unique<Lowering>(program->algebra, model.projectFacts(), model.id(), model.plan(), reading);
  Translator(model, *program).run();
  return program;
}

}  // namespace inclint::verify
