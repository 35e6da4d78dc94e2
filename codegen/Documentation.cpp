#include "codegen/Documentation.h"

#include "codegen/Contract.h"
#include "frontend/basic/Strings.h"

namespace inclint::codegen {

std::optional<std::string> relationComment(const Model& model) {
  if (!model.config()["persist_docs"]["relation"].truthy())
    return std::nullopt;
  return model.documentation()["description"].str();
}

bool persistsColumnComments(const Model& model) {
  return model.config()["persist_docs"]["columns"].truthy();
}

std::vector<ColumnComment> columnComments(Model& model) {
  std::vector<ColumnComment> comments;
  if (!persistsColumnComments(model))
    return comments;
  const Columns& selected = model.selectedColumns();
  for (const dbt::Data& column : model.documentation()["columns"].items()) {
    const std::string name = column["name"].display();
    if (!areKnown(selected) || missingFrom({{name}}, selected).empty())
      comments.push_back({name, declaredName(model, column), column["description"].str()});
  }
  return comments;
}

std::string commentOn(std::string_view column, const std::vector<ColumnComment>& comments) {
  for (const ColumnComment& comment : comments) {
    if (equalsIgnoringCase(comment.name, column))
      return comment.text;
  }
  return {};
}

}  // namespace inclint::codegen
