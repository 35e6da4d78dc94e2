#include "codegen/adapters/Adapters.h"
#include "codegen/adapters/SwappingPrinter.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"

namespace inclint::codegen {
namespace {

std::string conditionIn(const dbt::Data& condition) {
  return condition.isList() ? allOf(displayedItems(condition), Brackets::Each) : join(displayedItems(condition), {});
}

class DuckDbPrinter : public SwappingPrinter {
 public:
  DuckDbPrinter(Model& model, Pass pass) : SwappingPrinter(model, std::move(pass), conventions()) {}

 private:
  static Conventions conventions() {
    using enum Closing;
    Conventions result = swappingConventions(Transactions::Explicit);
    // DuckDB has no grants.
    for (std::vector<Closing>* steps : {&result.afterIncremental, &result.afterTable, &result.afterView})
      std::erase(*steps, Grants);
    result.commitsBeforeLateHooks = false;
    result.unmodelled = {"partitioned_by", "sorted_by"};
    return result;
  }

  void beforeSwap(const dbt::RelationName& /*table*/) override {
    if (pass().relationExists && model().config()["indexes"].truthy())
      session().note("dbt also drops the indexes of the existing table, whose names only the database knows");
  }

  void afterSwap() override {
    for (const std::string& index : createIndexes(model().relation(), {}))
      session().send(index);
  }

  std::string deleteInsert(const Transfer& transfer) override {
    if (transfer.key.empty())
      return insertSelect(transfer);
    std::string removal;
    if (transfer.keyIsList) {
      const Strings matches = keyMatches(transfer.source, "=", "DBT_INCREMENTAL_TARGET", transfer.key);
      removal = format("delete from {} as DBT_INCREMENTAL_TARGET\nusing {}\nwhere {}", transfer.target, transfer.source,
                       layout().bracket(join(concat(matches, transfer.predicates), "\nand ")));
    } else {
      const std::string key = bracketedList(transfer.key);
      const std::string isNew = format("{} in {}", key, layout().bracket(selectFrom({key}, transfer.source)));
      removal = format("delete from {}\nwhere {}", transfer.target, allOf(concat({isNew}, transfer.predicates)));
    }
    return layout().statements({removal, insertSelect(transfer)});
  }

  std::string replace(const Transfer& transfer) override {
    const Strings window = batchConditions(eventTime(), "'{}'");
    const Strings columns = model().quoted(transfer.columns);
    return layout().statements(
        {format("delete from {}\nwhere {}", transfer.target, allOf(concat(window, each("({0})", transfer.predicates)))),
         format("insert into {} {}\n{}\nwhere {}", transfer.target, bracketedList(columns),
                selectFrom(columns, transfer.source), allOf(window))});
  }

  std::string merge(const Transfer& transfer) override {
    const Strings usingColumns = model().list("merge_on_using_columns");
    std::string source = aliased(transfer.source, kSourceAlias);
    Strings matches;
    if (!usingColumns.empty())
      source += "\nusing " + bracketedList(usingColumns);
    else
      matches = transfer.key.empty() ? Strings{"false"} : keyMatches(kSourceAlias, "=", kTargetAlias, transfer.key);

    Strings clauses = concat(matchedClauses(transfer.columns), unmatchedClauses());
    clauses.push_back(clause("returning {}", join(model().list("merge_returning_columns"), ", ")));
    return withHeader(mergeInto(aliased(transfer.target, kTargetAlias), source,
                                allOf(concat(matches, transfer.predicates), Brackets::Each), clauses));
  }

  Strings matchedClauses(const Columns& columns) const {
    const dbt::Config& config = model().config();
    Strings clauses;
    for (const dbt::Data& given : config["merge_clauses"]["when_matched"].items()) {
      const dbt::Data& update = given["update"];
      const bool listed = given["action"].str() == "update" && given["mode"].str() == "explicit";
      clauses.push_back(mergeClause(
          "matched", conditionIn(given["condition"]),
          listed ? listedUpdate(chooseColumns(columns, update["include"], update["exclude"]), update["set_expressions"])
                 : actionOf(given)));
    }
    if (!clauses.empty())
      return clauses;
    const dbt::Data& expressions = config["merge_update_set_expressions"];
    const bool listed = choosesUpdatedColumns() || expressions.truthy();
    return {mergeClause("matched", model().text("merge_update_condition"),
                        listed ? listedUpdate(updatedColumns(columns), expressions) : "update by name")};
  }

  Strings unmatchedClauses() const {
    Strings clauses;
    for (const dbt::Data& given : model().config()["merge_clauses"]["when_not_matched"].items()) {
      const bool updates = given["action"].str() == "update";
      clauses.push_back(mergeClause("not matched" + clause(" by {}", given["by"].str()),
                                    conditionIn(given["condition"]),
                                    updates ? listedUpdate({}, given["set_expressions"]) : actionOf(given)));
    }
    if (clauses.empty())
      clauses = {mergeClause("not matched", model().text("merge_insert_condition"), "insert by name")};
    return clauses;
  }

  /// A column that has an expression of its own is not also copied.
  static std::string listedUpdate(Strings columns, const dbt::Data& expressions) {
    std::erase_if(columns, [&](const std::string& name) { return expressions.find(replaceAll(name, "\"", "")); });
    return updateSet(concat(displayedEntries(expressions, "{} = {}"), copiesFrom(kSourceAlias, columns)));
  }

  static std::string actionOf(const dbt::Data& given) {
    const std::string& action = given["action"].str();
    const std::string& mode = given["mode"].str();
    if (action == "error")
      return "error" + clause(" '{}'", replaceAll(given["error_message"].str(), "'", "''"));
    if (action != "update" && action != "insert")
      return replaceAll(action, "_", " ");
    if (mode == "explicit")
      return insertValues(displayedItems(given["insert"]["columns"]), displayedItems(given["insert"]["values"]));
    if (mode == "star")
      return action == "update" ? "update set *" : "insert *";
    return format("{} {}", action, replaceAll(mode, "_", " "));
  }
};

}  // namespace

std::unique_ptr<Printer> makeDuckDbPrinter(Model& model, Pass pass) {
  return std::make_unique<DuckDbPrinter>(model, std::move(pass));
}

}  // namespace inclint::codegen
