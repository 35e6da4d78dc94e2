#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <utility>

#include "frontend/jinja/syntax/Ast.h"
#include "frontend/jinja/syntax/Source.h"
#include "frontend/jinja/syntax/TokenStream.h"
#include "grammar/Jinja.h"

namespace inclint::jinja {

using Grammar = grammar::Jinja;

/// Turns the flat expressions of the parse tree into nodes of a tree. Throws `SyntaxError`.
class ExpressionBuilder {
 public:
  ExpressionBuilder(const Source& source, ast::Tree& tree) : source_(source), tree_(tree) {}

  const ast::Expression* expression(Grammar::ExpressionContext* context);
  /// A tuple if there is a comma.
  const ast::Expression* expressions(Grammar::ExpressionsContext* context);
  /// `context` may be null.
  ast::Arguments arguments(Grammar::ArgumentsContext* context);

  template <typename Node>
  const ast::Expression* add(Node node, Span span) {
    return &tree_.expressions.emplace_back(ast::Expression{std::move(node), span});
  }
  std::string_view spelling(const antlr4::Token* token) const;
  ast::Name name(const antlr4::Token* token) const;
  Span span(const antlr4::Token* first, const antlr4::Token* last) const;
  Span span(const antlr4::ParserRuleContext* context) const { return span(context->start, context->stop); }
  [[noreturn]] void reject(const antlr4::Token* token, std::string message) const;
  void checkNesting(std::size_t depth, const antlr4::Token* token) const;

 private:
  enum class Level : std::uint8_t { None, Or, And, Not, Comparison, Sum, Concatenation, Product, Power, Operand };
  class Cursor;

  static Level levelOf(std::size_t operatorType);
  const ast::Expression* conditional(Cursor& cursor, std::size_t depth);
  const ast::Expression* operation(Cursor& cursor, Level lowest);
  const ast::Expression* negation(Cursor& cursor);
  const ast::Expression* chain(Cursor& cursor, const ast::Expression* first, const antlr4::Token* start);
  const ast::Expression* operand(Grammar::OperandContext* context, std::size_t firstChild);
  const ast::Expression* postfixes(const ast::Expression* value, const antlr4::Token* start, Cursor& suffixes);
  const ast::Expression* postfix(const ast::Expression* value, Grammar::SuffixContext* suffix, Span whole);
  const ast::Expression* filter(const ast::Expression* value, const antlr4::Token* start, Cursor& suffixes);
  const ast::Expression* primary(Grammar::PrimaryContext* context);
  const ast::Expression* literal(Value value, Span span);
  const ast::Expression* word(const antlr4::Token* token);
  ast::Expressions items(Grammar::ExpressionsContext* context);
  ast::Argument argument(Grammar::ArgumentContext* context);

  const Source& source_;
  ast::Tree& tree_;
};

}  // namespace inclint::jinja
