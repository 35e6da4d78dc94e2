#include "frontend/jinja/syntax/ExpressionBuilder.h"

#include <algorithm>
#include <array>
#include <set>

#include "frontend/basic/Format.h"
#include "frontend/jinja/syntax/Literals.h"

namespace inclint::jinja {
namespace {

using antlr4::tree::ParseTree;
using antlr4::tree::TerminalNode;

/// Null if the node is a rule.
antlr4::Token* tokenAt(ParseTree* node) {
  return TerminalNode::is(node) ? static_cast<TerminalNode*>(node)->getSymbol() : nullptr;
}

/// The children of a rule that are rules themselves, all of which must be of one kind.
template <typename Context, typename Visit>
void forEachRule(const antlr4::ParserRuleContext* parent, const Visit& visit) {
  for (ParseTree* child : parent->children) {
    if (!TerminalNode::is(child))
      visit(static_cast<Context*>(child));
  }
}

BinaryOperator binaryOperatorOf(std::size_t type) {
  switch (type) {
    case Grammar::PLUS: return BinaryOperator::Add;
    case Grammar::MINUS: return BinaryOperator::Subtract;
    case Grammar::STAR: return BinaryOperator::Multiply;
    case Grammar::SLASH: return BinaryOperator::Divide;
    case Grammar::SLASHES: return BinaryOperator::FloorDivide;
    case Grammar::PERCENT: return BinaryOperator::Modulo;
    default: return BinaryOperator::Power;
  }
}

ast::Comparator comparatorOf(std::size_t type) {
  switch (type) {
    case Grammar::EQ: return ast::Comparator::Equal;
    case Grammar::NE: return ast::Comparator::NotEqual;
    case Grammar::LT: return ast::Comparator::Less;
    case Grammar::LE: return ast::Comparator::LessOrEqual;
    case Grammar::GT: return ast::Comparator::Greater;
    case Grammar::GE: return ast::Comparator::GreaterOrEqual;
    case Grammar::IN: return ast::Comparator::In;
    default: return ast::Comparator::NotIn;
  }
}

bool isPythonKeyword(std::string_view word) {
  constexpr auto kWords = std::to_array<std::string_view>(
      {"False", "None",     "True",  "and",    "as",   "assert", "async",  "await",    "break",
       "class", "continue", "def",   "del",    "elif", "else",   "except", "finally",  "for",
       "from",  "global",   "if",    "import", "in",   "is",     "lambda", "nonlocal", "not",
       "or",    "pass",     "raise", "return", "try",  "while",  "with",   "yield"});
  return std::ranges::find(kWords, word) != kWords.end();
}

}  // namespace

/// Walks the children of a rule: the operands and operators of an expression, or the suffixes of an operand.
class ExpressionBuilder::Cursor {
 public:
  Cursor(const antlr4::ParserRuleContext* parent, std::size_t at) : children_(parent->children), at_(at) {}

  bool done() const { return at_ == children_.size(); }
  void skip() { ++at_; }
  template <typename Context>
  Context* rule() const {
    return static_cast<Context*>(children_[at_]);
  }
  /// The next token, or the first of the next rule.
  antlr4::Token* token() const {
    antlr4::Token* own = tokenAt(children_[at_]);
    return own != nullptr ? own : rule<antlr4::ParserRuleContext>()->start;
  }
  std::size_t type() const { return done() ? 0 : token()->getType(); }
  /// The last token of the rule that was just passed.
  antlr4::Token* last() const { return static_cast<antlr4::ParserRuleContext*>(children_[at_ - 1])->stop; }

  /// How many `not`s of the next operand have been turned into nodes.
  std::size_t negations = 0;

 private:
  const std::vector<ParseTree*>& children_;
  std::size_t at_;
};

std::string_view ExpressionBuilder::spelling(const antlr4::Token* token) const {
  return source_.view(ParserToken::of(token).begin, ParserToken::of(token).end);
}

ast::Name ExpressionBuilder::name(const antlr4::Token* token) const {
  return {std::string(spelling(token)), ast::keyOf(spelling(token))};
}

Span ExpressionBuilder::span(const antlr4::Token* first, const antlr4::Token* last) const {
  return source_.span(ParserToken::of(first).begin, ParserToken::of(last).end);
}

void ExpressionBuilder::reject(const antlr4::Token* token, std::string message) const {
  source_.reject(ParserToken::of(token).begin, ParserToken::of(token).end, std::move(message));
}

void ExpressionBuilder::checkNesting(std::size_t depth, const antlr4::Token* token) const {
  source_.checkNesting(depth, ParserToken::of(token).begin, ParserToken::of(token).end);
}

ExpressionBuilder::Level ExpressionBuilder::levelOf(std::size_t operatorType) {
  switch (operatorType) {
    case 0:
    case Grammar::IF:
    case Grammar::ELSE: return Level::None;
    case Grammar::OR: return Level::Or;
    case Grammar::AND: return Level::And;
    case Grammar::PLUS:
    case Grammar::MINUS: return Level::Sum;
    case Grammar::TILDE: return Level::Concatenation;
    case Grammar::STAR:
    case Grammar::SLASH:
    case Grammar::SLASHES:
    case Grammar::PERCENT: return Level::Product;
    case Grammar::POWER: return Level::Power;
    default: return Level::Comparison;
  }
}

const ast::Expression* ExpressionBuilder::expression(Grammar::ExpressionContext* context) {
  if (context == nullptr)
    return nullptr;
  Cursor cursor(context, 0);
  const ast::Expression* result = conditional(cursor, 0);
  if (!cursor.done())
    reject(cursor.token(), "this `else` has no `if`");
  return result;
}

const ast::Expression* ExpressionBuilder::expressions(Grammar::ExpressionsContext* context) {
  if (context == nullptr)
    return nullptr;
  if (context->children.size() == 1)
    return expression(static_cast<Grammar::ExpressionContext*>(context->children.front()));
  return add(ast::Sequence{items(context), true}, span(context));
}

ast::Expressions ExpressionBuilder::items(Grammar::ExpressionsContext* context) {
  ast::Expressions result;
  if (context != nullptr)
    forEachRule<Grammar::ExpressionContext>(context, [&](auto* item) { result.push_back(expression(item)); });
  return result;
}

const ast::Expression* ExpressionBuilder::conditional(Cursor& cursor, std::size_t depth) {
  const antlr4::Token* start = cursor.token();
  const ast::Expression* result = operation(cursor, Level::Or);
  while (cursor.type() == Grammar::IF) {
    checkNesting(++depth, cursor.token());
    cursor.skip();
    ast::Conditional node{operation(cursor, Level::Or), result, nullptr};
    if (cursor.type() == Grammar::ELSE) {
      cursor.skip();
      node.otherwise = conditional(cursor, depth);
    }
    result = add(node, span(start, cursor.last()));
  }
  return result;
}

const ast::Expression* ExpressionBuilder::operation(Cursor& cursor, Level lowest) {
  auto* first = cursor.rule<Grammar::OperandContext>();
  const antlr4::Token* prefix = tokenAt(first->children[cursor.negations]);
  const antlr4::Token* start = prefix != nullptr ? prefix : first->value->start;
  const ast::Expression* result = nullptr;
  if (prefix != nullptr && prefix->getType() == Grammar::NOT) {
    if (lowest > Level::Not)
      reject(prefix, "`not` needs brackets here");
    result = negation(cursor);
  } else {
    result = operand(first, std::exchange(cursor.negations, 0));
    cursor.skip();
  }
  while (levelOf(cursor.type()) >= lowest)
    result = chain(cursor, result, start);
  return result;
}

const ast::Expression* ExpressionBuilder::negation(Cursor& cursor) {
  const antlr4::Token* start = tokenAt(cursor.rule<Grammar::OperandContext>()->children[cursor.negations]);
  checkNesting(++cursor.negations, start);
  const ast::Expression* negated = operation(cursor, Level::Not);
  return add(ast::Not{negated}, span(start, cursor.last()));
}

const ast::Expression* ExpressionBuilder::chain(Cursor& cursor, const ast::Expression* first,
                                                const antlr4::Token* start) {
  const Level level = levelOf(cursor.type());
  ast::Expressions operands{first};
  std::vector<ast::Comparator> comparators;
  std::vector<BinaryOperator> operators;
  while (levelOf(cursor.type()) == level) {
    if (level == Level::Comparison)
      comparators.push_back(comparatorOf(cursor.type()));
    else if (level > Level::Comparison && level != Level::Concatenation)
      operators.push_back(binaryOperatorOf(cursor.type()));
    cursor.skip();
    operands.push_back(operation(cursor, static_cast<Level>(static_cast<int>(level) + 1)));
  }
  const Span whole = span(start, cursor.last());
  if (level == Level::Or || level == Level::And)
    return add(ast::Logical{std::move(operands), level == Level::Or}, whole);
  if (level == Level::Comparison)
    return add(ast::Comparison{std::move(operands), std::move(comparators)}, whole);
  if (level == Level::Concatenation)
    return add(ast::Concatenation{std::move(operands)}, whole);
  return add(ast::Arithmetic{std::move(operands), std::move(operators)}, whole);
}

// Attributes, items and calls bind tighter than a sign, and filters and tests looser.
const ast::Expression* ExpressionBuilder::operand(Grammar::OperandContext* context, std::size_t firstChild) {
  std::size_t at = firstChild;
  while (context->children[at] != context->value)
    ++at;
  checkNesting(context->children.size() - firstChild - 1, context->stop);
  Cursor suffixes(context, at + 1);
  const antlr4::Token* start = context->value->start;
  const ast::Expression* result = postfixes(primary(context->value), start, suffixes);
  while (at-- > firstChild) {
    start = tokenAt(context->children[at]);
    result = add(ast::Sign{result, start->getType() == Grammar::MINUS}, span(start, suffixes.last()));
  }
  while (!suffixes.done())
    result = filter(result, start, suffixes);
  return result;
}

const ast::Expression* ExpressionBuilder::postfixes(const ast::Expression* value, const antlr4::Token* start,
                                                    Cursor& suffixes) {
  for (; !suffixes.done() && suffixes.type() != Grammar::PIPE && suffixes.type() != Grammar::IS; suffixes.skip()) {
    auto* suffix = suffixes.rule<Grammar::SuffixContext>();
    value = postfix(value, suffix, span(start, suffix->stop));
  }
  return value;
}

const ast::Expression* ExpressionBuilder::postfix(const ast::Expression* value, Grammar::SuffixContext* suffix,
                                                  Span whole) {
  if (suffix->call != nullptr)
    return add(ast::Invocation{value, arguments(suffix->call)}, whole);
  if (suffix->name != nullptr && suffix->name->getType() == Grammar::NAME)
    return add(ast::Attribute{value, std::string(spelling(suffix->name))}, whole);
  if (suffix->name != nullptr)
    return add(ast::Item{value, literal(decodeInteger(source_, ParserToken::of(suffix->name)), whole)}, whole);
  if (suffix->colon != nullptr)
    return add(ast::Slice{value, expressions(suffix->lower), expression(suffix->upper), expression(suffix->step)},
               whole);
  const ast::Expression* key = expressions(suffix->lower);
  return add(ast::Item{value, key != nullptr ? key : add(ast::Sequence{{}, true}, whole)}, whole);
}

const ast::Expression* ExpressionBuilder::filter(const ast::Expression* value, const antlr4::Token* start,
                                                 Cursor& suffixes) {
  auto* suffix = suffixes.rule<Grammar::SuffixContext>();
  const std::size_t type = suffixes.type();
  suffixes.skip();
  if (type == Grammar::LPAREN)
    return postfix(value, suffix, span(start, suffix->stop));
  if (type != Grammar::PIPE && type != Grammar::IS)
    reject(suffix->start,
           format("`{}` cannot follow a filter: put brackets around the filter", spelling(suffix->start)));
  ast::Filter node{value, std::string(spelling(suffix->name)), {}, type == Grammar::IS};
  if (suffix->value != nullptr) {
    node.arguments.push_back({.value = postfixes(primary(suffix->value), suffix->value->start, suffixes)});
  } else if (suffixes.type() == Grammar::LPAREN) {
    node.arguments = arguments(suffixes.rule<Grammar::SuffixContext>()->call);
    suffixes.skip();
  }
  const ast::Expression* result = add(std::move(node), span(start, suffixes.last()));
  return suffix->negation != nullptr ? add(ast::Not{result}, result->span) : result;
}

const ast::Expression* ExpressionBuilder::primary(Grammar::PrimaryContext* context) {
  const Token& first = ParserToken::of(context->start);
  const Span whole = span(context);
  switch (first.type) {
    case Grammar::NAME: return word(context->start);
    case Grammar::INTEGER: return literal(decodeInteger(source_, first), whole);
    case Grammar::FLOAT: return literal(decodeFloat(source_, first), whole);
    case Grammar::STRING: {
      Text text;
      for (ParseTree* piece : context->children)
        decodeString(source_, ParserToken::of(tokenAt(piece)), text);
      return literal(Value::string(std::move(text)), whole);
    }
    case Grammar::LPAREN:
      if (context->items != nullptr && context->items->children.size() == 1)
        return expressions(context->items);
      return add(ast::Sequence{items(context->items), true}, whole);
    case Grammar::LBRACKET: return add(ast::Sequence{items(context->items), false}, whole);
    default: break;
  }
  ast::Mapping mapping;
  forEachRule<Grammar::EntryContext>(context, [&](auto* entry) {
    mapping.keys.push_back(expression(entry->key));
    mapping.values.push_back(expression(entry->value));
  });
  return add(std::move(mapping), whole);
}

const ast::Expression* ExpressionBuilder::literal(Value value, Span span) {
  value.setSpan(span);
  return add(ast::Literal{std::move(value)}, span);
}

const ast::Expression* ExpressionBuilder::word(const antlr4::Token* token) {
  const std::string_view text = spelling(token);
  const Span whole = span(token, token);
  if (text == "true" || text == "True" || text == "false" || text == "False")
    return literal(Value::boolean(text.size() == 4), whole);
  if (text == "none" || text == "None")
    return literal(Value::none(), whole);
  return add(name(token), whole);
}

ast::Arguments ExpressionBuilder::arguments(Grammar::ArgumentsContext* context) {
  using Kind = ast::Argument::Kind;
  ast::Arguments result;
  if (context == nullptr)
    return result;
  result.reserve(context->children.size() / 2);
  std::set<std::string_view> keywords;
  const antlr4::Token* repeated = nullptr;
  forEachRule<Grammar::ArgumentContext>(context, [&](auto* item) {
    ast::Argument next = argument(item);
    if (next.kind == Kind::Positional && !result.empty() && result.back().kind != Kind::Positional)
      reject(item->start, "an argument with no name cannot follow a named one");
    if (next.kind == Kind::Keyword && !keywords.insert(spelling(item->start)).second && repeated == nullptr)
      repeated = item->start;
    result.push_back(std::move(next));
  });
  // Jinja passes the arguments as a dictionary, where the last one wins, if a name is a reserved word of Python.
  if (repeated != nullptr && std::ranges::none_of(keywords, isPythonKeyword))
    reject(repeated, "keyword argument repeated: " + std::string(spelling(repeated)));
  return result;
}

ast::Argument ExpressionBuilder::argument(Grammar::ArgumentContext* context) {
  using Kind = ast::Argument::Kind;
  if (context->second != nullptr) {
    const antlr4::Token* token = context->start;
    if (token != context->first->stop || token->getType() != Grammar::NAME)
      reject(token, "only a plain name can come before `=` in a call");
    return {Kind::Keyword, std::string(spelling(token)), span(token, token), expression(context->second)};
  }
  Kind kind = Kind::Positional;
  if (context->spread != nullptr)
    kind = context->spread->getType() == Grammar::STAR ? Kind::SpreadList : Kind::SpreadDict;
  return {kind, {}, {}, expression(context->first)};
}

}  // namespace inclint::jinja
