#include "frontend/jinja/Template.h"

#include <algorithm>

#include "frontend/basic/SourceManager.h"
#include "frontend/jinja/syntax/Parser.h"

namespace inclint::jinja {

Template Template::parse(const SourceFile& file) {
  return parse(file, {file.id, file.start, static_cast<std::uint32_t>(file.bytes.size())});
}

Template Template::parse(const SourceFile& file, Span part) {
  if (file.error)
    return Template(std::make_shared<ast::Tree>(ast::Tree{.error = file.error}));
  return Template(parseTree(Source(std::string_view(file.bytes).substr(part.begin, part.end - part.begin), part)));
}

Template Template::parse(const Text& text) {
  return Template(parseTree(Source(text)));
}

const std::optional<Error>& Template::error() const {
  return tree_->error;
}

const std::vector<Macro>& Template::macros() const {
  return tree_->topLevelMacros;
}

std::vector<std::string> Template::names() const {
  std::vector<std::string> result;
  for (const ast::Expression& expression : tree_->expressions) {
    if (const auto* name = std::get_if<ast::Name>(&expression.node)) {
      result.push_back(name->text);
    } else if (const auto* attribute = std::get_if<ast::Attribute>(&expression.node)) {
      if (const auto* owner = std::get_if<ast::Name>(&attribute->object->node))
        result.push_back(owner->text + "." + attribute->name);
    }
  }
  std::sort(result.begin(), result.end());
  result.erase(std::unique(result.begin(), result.end()), result.end());
  return result;
}

}  // namespace inclint::jinja
