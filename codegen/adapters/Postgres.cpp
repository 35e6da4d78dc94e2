#include "codegen/adapters/Adapters.h"
#include "codegen/adapters/SwappingPrinter.h"

namespace inclint::codegen {
namespace {

class PostgresPrinter : public SwappingPrinter {
 public:
  PostgresPrinter(Model& model, Pass pass) : SwappingPrinter(model, std::move(pass), conventions()) {}

 private:
  static Conventions conventions() {
    Conventions result = swappingConventions(Transactions::Implicit);
    result.altersColumnsTogether = true;
    result.longestName = 63;
    return result;
  }

  std::string_view tableKind() const override { return model().isOn("unlogged") ? "unlogged " : ""; }

  void beforeSwap(const dbt::RelationName& table) override {
    for (const std::string& index : createIndexes(table, "if not exists "))
      session().send(index);
  }

  void rename(const dbt::RelationName& from, const dbt::RelationName& to, std::string_view /*type*/) override {
    Printer::rename(from, to, "table");
  }
};

}  // namespace

std::unique_ptr<Printer> makePostgresPrinter(Model& model, Pass pass) {
  return std::make_unique<PostgresPrinter>(model, std::move(pass));
}

}  // namespace inclint::codegen
