#include <nlohmann/json.hpp>

#include "tools/verify/Report.h"
#include "tools/verify/Wording.h"

namespace inclint::verify {
namespace {

using Json = nlohmann::ordered_json;

Json jsonOf(const Values& values) {
  Json row = Json::array();
  for (const std::optional<std::string>& value : values)
    row.push_back(value ? Json(*value) : Json());
  return row;
}

template <typename Item, typename Convert>
Json listOf(const std::vector<Item>& items, const Convert& convert) {
  Json list = Json::array();
  for (const Item& item : items)
    list.push_back(convert(item));
  return list;
}

Json jsonOf(const Counterexample& example) {
  const auto row = [](const Counterexample::Row& each) {
    return Json{{"values", jsonOf(each.values)}, {"note", each.note}};
  };
  const auto table = [&](const Counterexample::Table& each) {
    return Json{{"table", each.name}, {"columns", each.columns}, {"rows", listOf(each.rows, row)}};
  };
  const auto run = [&](const Counterexample::Run& each) {
    return Json{{"at", formatDateTime(each.at)}, {"inputs", listOf(each.inputs, table)}};
  };
  const auto values = [](const Values& each) { return jsonOf(each); };
  return {{"runs", listOf(example.runs, run)},
          {"columns", example.columns},
          {"only_in_table", listOf(example.onlyStored, values)},
          {"only_in_full_refresh", listOf(example.onlyInFullRefresh, values)},
          {"failure", example.failure}};
}

Json jsonOf(const ScenarioResult& result) {
  Json json{
      {"name", nameOf(result.scenario)}, {"expected", result.evidence.expected}, {"result", nameOf(result.result)}};
  if (!result.evidence.reason.empty())
    json["evidence"] = result.evidence.reason;
  if (result.tolerates)
    json["tolerates"] = describeTolerance(result);
  if (result.counterexample)
    json["counterexample"] = jsonOf(*result.counterexample);
  return json;
}

}  // namespace

std::string asJson(const Counterexample& example) {
  return jsonOf(example).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string asJson(const std::vector<Verification>& models) {
  const Json list = listOf(models, [](const Verification& model) {
    Json json{{"name", model.name}, {"path", model.path}, {"verdict", nameOf(model.verdict)}, {"reason", model.reason}};
    if (!model.place.empty())
      json["place"] = model.place;
    json["runs"] = model.runs;
    json["assumptions"] = model.assumptions;
    json["scenarios"] = listOf(model.scenarios, [](const ScenarioResult& result) { return jsonOf(result); });
    return json;
  });
  return Json{{"version", 1}, {"models", list}}.dump(2, ' ', false, Json::error_handler_t::replace) + "\n";
}

}  // namespace inclint::verify
