#include <algorithm>
#include <array>
#include <utility>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "frontend/jinja/Unicode.h"
#include "frontend/jinja/library/Library.h"
#include "frontend/jinja/library/Markup.h"
#include "frontend/jinja/library/Texts.h"
#include "frontend/jinja/runtime/Iterables.h"
#include "frontend/jinja/runtime/Progress.h"
#include "frontend/jinja/runtime/Unknowns.h"

// The filters for HTML and URLs.
namespace inclint::jinja {
namespace {

constexpr std::array<std::pair<std::string_view, std::string_view>, 5> kEntities = {
    {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&#34;"}, {"'", "&#39;"}}};

std::string escapedHtml(std::string text) {
  for (const auto& [character, entity] : kEntities)
    text = replaceAll(text, character, entity);
  return text;
}

Value escapeFilter(const Value& input, Call& /*call*/) {
  return escaped(input);
}

/// `%(name)s` and `format_map` take their arguments from a dict, and `%` from a tuple.
Value escapedOne(const Value& value) {
  return value.isString() || value.isSequence() || value.isDict() ? escaped(value) : value;
}

void escapeArguments(Call& call) {
  for (Value& argument : call.positional)
    argument = escapedOne(argument);
  for (Keyword& keyword : call.keywords)
    keyword.value = escapedOne(keyword.value);
}

Value stripTags(const Value& input, Call& /*call*/) {
  const std::string text = toString(input);
  std::string kept;
  std::size_t done = 0;
  for (std::size_t open = text.find('<'); open != std::string::npos; open = text.find('<', done)) {
    const std::string_view closer = text.compare(open, 4, "<!--") == 0 ? "-->" : ">";
    const std::size_t close = text.find(closer, open);
    if (close == std::string::npos)
      break;
    kept.append(text, done, open - done);
    done = close + closer.size();
  }
  kept = replaceAll(oneLine(kept.append(text, done)), "&quot;", "\"");
  for (auto entity = kEntities.rbegin(); entity != kEntities.rend(); ++entity)
    kept = replaceAll(kept, entity->second, entity->first);
  return Value::string(kept);
}

std::string quotedForUrl(const Value& value, bool inQuery) {
  std::string result;
  for (const char c : toString(value)) {
    if ((isAscii(c) && isLetter(c)) || isDigit(c) ||
        std::string_view(inQuery ? "_.-~" : "_.-~/").find(c) != std::string_view::npos)
      result += c;
    else
      result += c == ' ' && inQuery ? "+" : format("%{:02X}", static_cast<unsigned char>(c));
  }
  return result;
}

Value encodeUrl(const Value& input, Call& call) {
  if (!input.isSequence() && !input.isDict() && input.as<Iterator>() == nullptr && input.as<Collection>() == nullptr)
    return Value::string(quotedForUrl(input, false));
  List fields;
  for (const Value& pair : input.isDict() ? pairsOf(call.interpreter, input) : elementsOf(call.interpreter, input)) {
    const List parts = elementsOf(call.interpreter, pair);
    if (parts.size() != 2)
      fail("`urlencode` needs pairs of a key and a value");
    fields.push_back(Value::string(quotedForUrl(parts[0], true) + "=" + quotedForUrl(parts[1], true)));
  }
  return joinValues(fields, Text("&"));
}

Value xmlAttributes(const Value& input, Call& call) {
  List attributes;
  for (const Value& pair : pairsOf(call.interpreter, input)) {
    const List& parts = pair.asList();
    if (!parts[1].isNone() && !parts[1].isUndefined())
      attributes.push_back(
          Value::string(format("{}=\"{}\"", escapedHtml(toString(parts[0])), escapedHtml(toString(parts[1])))));
  }
  if (!attributes.empty() && flagArgument(call, 0, "autospace", true))
    attributes.insert(attributes.begin(), Value::string(""));
  return joinValues(attributes, Text(" "));
}

/// Every link has a dot, a colon or an at sign.
Value linkUrls(const Value& input, Call& call) {
  const Value text = known(escaped(input));
  if (text.asString().find_first_of(".:@") != std::string::npos)
    throw NeedsKnown{uncomputed(call.interpreter.host().symbols(), "urlize", "inclint does not compute `urlize`")};
  return text.withMarkup(false);
}

}  // namespace

Value escaped(const Value& value) {
  if (value.isMarkup())
    return value;
  const Value text = stringOf(value);
  return respelled(text, escapedHtml(text.asString())).withMarkup(true);
}

Value escapedArgument(const Value& value) {
  if (value.isDict()) {
    Dict entries;
    for (const Dict::Entry& entry : value.asDict().entries())
      entries.set(entry.key, escapedOne(entry.value));
    return Value::dict(std::move(entries));
  }
  if (value.kind() != Value::Kind::Tuple)
    return escapedOne(value);
  List items = value.asList();
  std::ranges::transform(items, items.begin(), escapedOne);
  return Value::tuple(std::move(items));
}

Value applyMethod(Builtin method, std::string_view name, const Value& self, Call& call) {
  if (!self.isMarkup())
    return method(self, call);
  List& arguments = call.positional;
  if (name == "format") {
    escapeArguments(call);
  } else if (name == "format_map" && !arguments.empty()) {
    arguments[0] = escapedArgument(arguments[0]);
  } else if (name == "join" && !arguments.empty()) {
    List items = elementsOf(call.interpreter, arguments[0]);
    std::ranges::transform(items, items.begin(), escaped);
    arguments[0] = Value::list(std::move(items));
  } else if ((name == "replace" || name == "center" || name.ends_with("just")) && arguments.size() > 1) {
    arguments[1] = escaped(arguments[1]);
  }
  const Value result = method(self, call);
  for (std::size_t i = 0; result.isSequence() && i < result.asList().size(); ++i)
    result.asList()[i] = result.asList()[i].withMarkup(true);
  return result.withMarkup(true);
}

Value filterMarkup(Builtin filter, std::string_view name, const Value& input, Call& call) {
  constexpr auto kKeepMark = std::to_array<std::string_view>(
      {"lower", "upper", "capitalize", "trim", "center", "indent", "format", "truncate", "reverse", "last"});
  if (name == "format" || name == "truncate")
    escapeArguments(call);
  const bool dropsMark = name == "title" || name == "replace";
  Value result = filter(input, call);
  return dropsMark || std::ranges::count(kKeepMark, name) > 0 ? result.withMarkup(!dropsMark) : result;
}

const Builtins& markupFilters() {
  static const Builtins table = {
      {"escape", escapeFilter},
      {"e", escapeFilter},
      {"forceescape", [](const Value& input, Call&) { return escaped(input.withMarkup(false)); }},
      {"safe", [](const Value& input, Call&) { return stringOf(input).withMarkup(true); }},
      {"striptags", stripTags},
      {"urlencode", encodeUrl},
      {"xmlattr", xmlAttributes},
      {"urlize", linkUrls},
  };
  return table;
}

}  // namespace inclint::jinja
