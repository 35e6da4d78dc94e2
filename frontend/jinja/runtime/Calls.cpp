#include <algorithm>

#include "frontend/basic/Format.h"
#include "frontend/jinja/runtime/Access.h"
#include "frontend/jinja/runtime/Evaluator.h"
#include "frontend/jinja/runtime/Markup.h"
#include "frontend/jinja/runtime/Unknowns.h"

namespace inclint::jinja {
namespace {

class MacroObject : public Object {
 public:
  explicit MacroObject(const Closure& closure) : closure_(closure) {}

  std::string_view typeName() const override { return "macro"; }
  std::string representation() const override { return format("<Macro '{}'>", closure_.definition->name.text); }
  bool isCallable() const override { return true; }
  Value call(Call& call) override { return evaluatorOf(call.interpreter).callMacro(closure_, call); }
  Value attribute(Interpreter& /*interpreter*/, std::string_view name) override {
    return name == "name" ? Value::string(closure_.definition->name.text) : Value();
  }

 private:
  Closure closure_;
};

/// Removes a keyword argument from a call.
std::optional<Value> takeKeyword(Call& call, std::string_view name) {
  spend(call.keywords.size() / 8);
  const auto found = std::find_if(call.keywords.begin(), call.keywords.end(),
                                  [&](const Keyword& keyword) { return keyword.name == name; });
  if (found == call.keywords.end())
    return std::nullopt;
  Value value = std::move(found->value);
  call.keywords.erase(found);
  return value;
}

}  // namespace

Value makeClosure(const Closure& closure) {
  return Value::make<MacroObject>(closure);
}

const Value& returnFunction() {
  const Replace<Progress*> uncounted(currentProgress(), nullptr);
  static const Value function = makeFunction("return", [](Call& call) -> Value {
    spend(kStepsPerException);
    throw Returning{call.required(0, "data")};
  });
  return function;
}

Evaluator::Activation::Activation(Evaluator& evaluator, Frame* parent, bool native)
    : at_(evaluator.progress_.at, evaluator.progress_.at),
      site_(evaluator.progress_.site,
            evaluator.context_.depth == 1 ? evaluator.progress_.at : evaluator.progress_.site),
      context_(evaluator.context_, {&output_, native, evaluator.context_.depth + 1}),
      mayHaveReturned_(evaluator.mayHaveReturned_, false),
      frame_(evaluator.frames_, evaluator.frame_, parent) {
  if (evaluator.context_.depth > limits::kMacroDepth)
    failAtLimit(format("macros call each other deeper than the limit of {} levels", limits::kMacroDepth));
}

Call Evaluator::arguments(const ast::Arguments& nodes, Span span) {
  Call call{interpreter_, span, {}, {}};
  for (const ast::Argument& node : nodes) {
    Value value = evaluate(*node.value);
    if (node.kind == ast::Argument::Kind::Positional) {
      call.positional.reserve(nodes.size());
      call.positional.push_back(std::move(value));
    } else if (node.kind == ast::Argument::Kind::Keyword) {
      call.keywords.reserve(nodes.size());
      call.keywords.push_back({node.name, std::move(value), node.nameSpan, node.value->span});
    } else {
      progress_.at = node.value->span;
      spread(node, value, call);
    }
  }
  progress_.at = span;
  return call;
}

void Evaluator::spread(const ast::Argument& node, const Value& value, Call& call) {
  if (const std::optional<Unknown> unknown = unknownIn(interpreter_, value)) {
    call.keywords.push_back({std::string(kUnknownSpread), Value::unknown(unknown->symbol), {}, node.value->span});
    return;
  }
  const bool named = node.kind == ast::Argument::Kind::SpreadDict;
  if (named && !isMapping(value))
    fail(format("`**` needs a dict, not {}", aValueOfType(value)));
  for (Value& element : elementsOf(interpreter_, value)) {
    if (named) {
      const Value entry = itemOf(interpreter_, value, element);
      call.keywords.push_back({toString(element), entry, element.span().valid() ? element.span() : node.value->span,
                               entry.span().valid() ? entry.span() : node.value->span});
    } else {
      call.positional.push_back(std::move(element));
    }
  }
}

Value Evaluator::evaluate(const ast::Invocation& node, Span span, const Value* caller) {
  const auto* method = std::get_if<ast::Attribute>(&node.callee->node);
  const Value target = evaluate(method != nullptr ? *method->object : *node.callee);
  Call call = arguments(node.arguments, span);
  if (caller != nullptr)
    call.keywords.push_back({"caller", *caller, span, span});
  if (target.isUndefined()) {
    const auto* name = std::get_if<ast::Name>(method != nullptr ? &method->object->node : &node.callee->node);
    if (name != nullptr)
      return callUndefined(target, method != nullptr ? format("{}.{}", name->text, method->name) : name->text, call);
  }
  try {
    return method != nullptr ? callMethod(target, *method, call) : this->call(target, call);
  } catch (const NeedsKnown& need) {
    spend(kStepsPerException);
    List operands = argumentsOf(call);
    operands.push_back(target);
    return interpreter_.derive(need.unknown, method != nullptr ? std::string_view(method->name) : "()", operands);
  }
}

Value Evaluator::callUndefined(const Value& callee, const std::string& name, Call& call) {
  if (std::optional<Value> result = host_.callUndefined(name, call))
    return std::move(*result);
  useUndefined(callee);
  return callee;
}

Value Evaluator::callMethod(const Value& object, const ast::Attribute& node, Call& call) {
  if (object.isUnknown())
    return methodOfUnknown(object.asUnknown(), node.name, call);
  if (object.isObject()) {
    if (std::optional<Value> result = object.asObject().callMethod(node.name, call))
      return std::move(*result);
  }
  if (const Builtin method = host_.library().findMethod(object, node.name))
    return applyMethod(method, node.name, object, call);
  const Value callee = attributeOf(interpreter_, object, node.name);
  if (callee.isUndefined() && isUncomputedMethod(typeName(object), node.name)) {
    const Unknown cause = uncomputed(host_.symbols(), node.name, format("inclint does not compute `{}`", node.name));
    List arguments = argumentsOf(call);
    arguments.push_back(object);
    return interpreter_.derive(cause, node.name, arguments);
  }
  return this->call(callee, call);
}

Value Evaluator::call(const Value& callee, Call& call) {
  const Nesting nesting(*this);
  if (callee.isObject())
    return callee.asObject().call(call);
  if (callee.isUnknown())
    return interpreter_.derive(callee.asUnknown(), "()", argumentsOf(call));
  if (!callee.isUndefined())
    fail(format("{} cannot be called", aValueOfType(callee)));
  useUndefined(callee);
  return callee;
}

Value Evaluator::callMacro(const Closure& closure, Call& call) {
  if (const Value* spread = call.keyword(kUnknownSpread); spread != nullptr && spread->isUnknown())
    throw NeedsKnown{spread->asUnknown()};
  Activation activation(*this, closure.frame);
  Flow flow = Flow::Next;
  try {
    bind(*closure.definition, call);
    flow = execute(closure.definition->body);
  } catch (Returning& returning) {
    returned_ = std::move(returning.value);
    flow = Flow::Return;
  }
  if (flow != Flow::Return)
    return Value::string(std::move(activation.output().text));
  if (closure.isCaller)
    throw Returning{std::exchange(returned_, {})};
  return std::exchange(returned_, {});
}

void Evaluator::bind(const ast::Macro& macro, Call& call) {
  std::vector<const ast::Parameter*> defaulted;
  for (std::size_t i = 0; i < macro.parameters.size(); ++i) {
    const ast::Parameter& parameter = macro.parameters[i];
    std::optional<Value> value =
        i < call.positional.size() ? call.positional[i] : takeKeyword(call, parameter.name.text);
    if (!value && parameter.fallback == nullptr)
      value = Value::undefined(format("the argument `{}` of `{}` was not given", parameter.name.text, macro.name.text));
    if (!value)
      defaulted.push_back(&parameter);
    frame_->set(parameter.name.key, value ? std::move(*value) : Value());
  }
  bindExtras(macro, call);
  // A default may read any parameter that was given, and the defaults before it.
  for (const ast::Parameter* parameter : defaulted)
    frame_->set(parameter->name.key, evaluate(*parameter->fallback));
}

void Evaluator::bindExtras(const ast::Macro& macro, Call& call) {
  if (macro.usesCaller)
    frame_->set(ast::keyOf("caller"), takeKeyword(call, "caller").value_or(Value::undefined("there is no caller")));
  if (macro.usesKwargs) {
    Dict extra;
    for (const Keyword& keyword : call.keywords)
      extra.set(Value::string(Text(keyword.name, keyword.nameSpan)).at(keyword.nameSpan), keyword.value);
    frame_->set(ast::keyOf("kwargs"), Value::dict(std::move(extra)));
  } else if (!call.keywords.empty()) {
    fail(format("macro `{}` takes no further argument named `{}`", macro.name.text, call.keywords.front().name));
  }
  const std::size_t named = std::min(macro.parameters.size(), call.positional.size());
  if (macro.usesVarargs) {
    const auto first = call.positional.begin() + static_cast<std::ptrdiff_t>(named);
    frame_->set(ast::keyOf("varargs"), Value::tuple(List(first, call.positional.end())));
  } else if (named < call.positional.size()) {
    fail(format("macro `{}` takes at most {} arguments, but got {}", macro.name.text, named, call.positional.size()));
  }
}

}  // namespace inclint::jinja
