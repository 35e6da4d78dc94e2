#include <array>
#include <utility>

#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "frontend/jinja/Unicode.h"
#include "frontend/jinja/library/Library.h"
#include "frontend/jinja/library/Texts.h"
#include "frontend/jinja/runtime/Unknowns.h"

// The filters for HTML and URLs. dbt does not escape its output, so there are no "safe" strings.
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
  const Value text = stringOf(input);
  return respelled(text, escapedHtml(text.asString()));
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
  if (!input.isSequence() && !input.isDict())
    return Value::string(quotedForUrl(input, false));
  List fields;
  for (const Value& pair : input.isDict() ? pairsOf(call.interpreter, input) : input.asList()) {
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

/// Links the words that start with a scheme or `www.`.
Value linkUrls(const Value& input, Call& /*call*/) {
  const std::string text = escapedHtml(known(stringOf(input)).asString());
  std::string result;
  for (std::size_t at = 0; at < text.size();) {
    const std::size_t end = std::min(text.find_first_of(" \t\n", at), text.size());
    const std::string_view word = std::string_view(text).substr(at, end - at);
    const std::string_view url = word.substr(0, word.find_last_not_of(".,)") + 1);
    const bool bare = url.starts_with("www.");
    if (bare || url.starts_with("http://") || url.starts_with("https://"))
      result +=
          format(R"(<a href="{0}{1}" rel="noopener">{1}</a>{2})", bare ? "https://" : "", url, word.substr(url.size()));
    else
      result += word;
    result.append(text, end, 1);
    at = end + 1;
  }
  return Value::string(result);
}

}  // namespace

const Builtins& markupFilters() {
  static const Builtins table = {
      {"escape", escapeFilter},      {"e", escapeFilter},
      {"forceescape", escapeFilter}, {"safe", [](const Value& input, Call&) { return stringOf(input); }},
      {"striptags", stripTags},      {"urlencode", encodeUrl},
      {"xmlattr", xmlAttributes},    {"urlize", linkUrls},
  };
  return table;
}

}  // namespace inclint::jinja
