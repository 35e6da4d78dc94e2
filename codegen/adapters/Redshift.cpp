#include "codegen/adapters/Adapters.h"
#include "codegen/adapters/SwappingPrinter.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"

namespace inclint::codegen {
namespace {

/// Redshift's statements give the table no alias, so dbt writes its name into the predicates.
Transfer withAliasResolved(Transfer transfer) {
  for (std::string& predicate : transfer.predicates) {
    for (const char* alias : {"DBT_INTERNAL_DEST.", "dbt_internal_dest."})
      predicate = replaceAll(predicate, alias, transfer.target + ".");
  }
  return transfer;
}

class RedshiftPrinter : public SwappingPrinter {
 public:
  RedshiftPrinter(Model& model, Pass pass) : SwappingPrinter(model, std::move(pass), conventions()) {}

 private:
  static Conventions conventions() {
    Conventions result = swappingConventions(Transactions::Explicit);
    result.longestName = 127;
    result.contract.omitted = {"check"};
    result.unmodelled = {"indexes"};
    return result;
  }

  std::string distribution() const {
    const std::string style = lower(trim(model().text("dist")));
    if (style == "all" || style == "even")
      return "diststyle " + style;
    return style == "auto" ? "" : clause("diststyle key distkey ({})", style);
  }

  std::string sortKey() const {
    const Strings columns = model().list("sort");
    return columns.empty() ? "" : format("{} sortkey{}", model().text("sort_type", "compound"), bracketedList(columns));
  }

  std::string createTable(const std::string& relation, const std::string& query, bool temporary) override {
    const std::string head = withHeader(
        lines({format("create {}table {}{}", temporary ? "temporary " : "", relation, definitions()),
               model().isOn("backup", true) ? "" : "backup no", temporary ? "" : lines({distribution(), sortKey()})}));
    if (!hasContract(model()))
      return format("{}\nas {}", head, layout().bracket(query));
    return layout().statements(
        {head, format("insert into {} {}", relation, layout().bracket(inContractOrder(model(), query)))});
  }

  std::string createView(const std::string& relation, const std::string& query) override {
    return SwappingPrinter::createView(relation, query) + (model().isOn("bind", true) ? "" : " with no schema binding");
  }

  void rename(const dbt::RelationName& from, const dbt::RelationName& to, std::string_view /*type*/) override {
    Printer::rename(from, to, "table");
  }

  /// A drop has a transaction to itself, and another is opened after it.
  void drop(const dbt::RelationName& relation, std::string_view type) override {
    session().commit();
    session().begin();
    Printer::drop(relation, type);
    session().commit();
    session().begin();
  }

  std::string merge(const Transfer& given) override {
    const Transfer transfer = withAliasResolved(given);
    const Strings columns = model().quoted(transfer.columns);
    Strings matches = {"false"};
    Strings clauses;
    if (!transfer.key.empty()) {
      matches = keyMatches(kSourceAlias, "=", transfer.target, transfer.key);
      clauses = {mergeClause("matched", {}, updateSet(copiesFrom(kSourceAlias, updatedColumns(transfer.columns))))};
    }
    clauses.push_back(mergeClause("not matched", {}, insertValues(columns, qualified(kSourceAlias, columns))));
    return withHeader(mergeInto(transfer.target, aliased(transfer.source, kSourceAlias),
                                allOf(concat(transfer.predicates, matches), Brackets::Each), clauses));
  }

  std::string deleteInsert(const Transfer& transfer) override {
    return Printer::deleteInsert(withAliasResolved(transfer));
  }

  std::string replace(const Transfer& transfer) override { return Printer::replace(withAliasResolved(transfer)); }
};

}  // namespace

std::unique_ptr<Printer> makeRedshiftPrinter(Model& model, Pass pass) {
  return std::make_unique<RedshiftPrinter>(model, std::move(pass));
}

}  // namespace inclint::codegen
