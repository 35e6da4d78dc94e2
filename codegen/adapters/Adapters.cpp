#include "codegen/adapters/Adapters.h"

#include <array>

namespace inclint::codegen {

std::unique_ptr<Printer> makePrinter(Model& model, Pass pass) {
  // In the order of `Adapter`.
  static constexpr std::array kMakers = {makeSnowflakePrinter, makeBigQueryPrinter, makePostgresPrinter,
                                         makeRedshiftPrinter,  makeDuckDbPrinter,   makeDatabricksPrinter,
                                         makeSparkPrinter,     makeTrinoPrinter,    makeAthenaPrinter};
  return kMakers.at(static_cast<std::size_t>(model.adapter()))(model, std::move(pass));
}

}  // namespace inclint::codegen
