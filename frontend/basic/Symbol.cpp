#include "frontend/basic/Symbol.h"

#include <charconv>

#include "frontend/basic/Format.h"
#include "frontend/basic/Hash.h"
#include "frontend/basic/Strings.h"

namespace inclint {
namespace {

constexpr std::string_view kHolePrefix = "__unknown_";
constexpr std::size_t kHoleDigits = 16;
constexpr std::size_t kHoleSize = kHolePrefix.size() + kHoleDigits + 2;

std::string describeSymbol(const SymbolInfo& info) {
  using Kind = SymbolInfo::Kind;
  switch (info.kind) {
    case Kind::Query: return "query result";
    case Kind::Variable: return format("var('{}')", info.name);
    case Kind::Environment: return format("env_var('{}')", info.name);
    case Kind::Target: return format("target.{}", info.name);
    case Kind::Clock: return "run time";
    case Kind::BatchStart: return "batch start";
    case Kind::BatchEnd: return "batch end";
    case Kind::MissingMacro: return info.name.substr(0, info.name.find('('));
    case Kind::Introspection:
    case Kind::Random: return info.name.empty() ? "unknown" : oneLine(info.name);
    case Kind::Derived:
    case Kind::Loop:
    case Kind::Relation: break;
  }
  return "unknown";
}

/// Puts what `describe` says of each hole in its place, in angle brackets.
template <typename Describe>
std::string replaceHoles(std::string_view text, const Describe& describe) {
  std::string result;
  std::size_t done = 0;
  while (const auto hole = findHole(text, done)) {
    result.append(text.substr(done, hole->begin - done)).append("<").append(describe(hole->symbol)).append(">");
    done = hole->end;
  }
  return result.append(text.substr(done));
}

}  // namespace

Symbol SymbolTable::intern(SymbolInfo info) {
  Hash hash;
  hash.add(static_cast<std::uint64_t>(info.kind)).add(info.name).add(info.reason);
  hash.add(static_cast<std::uint64_t>(info.base)).add(info.column.value_or(""));
  hash.add((info.hasFallback ? 1U : 0U) | (info.unfiltered ? 2U : 0U));
  for (const SymbolStep& step : info.steps) {
    hash.add(static_cast<std::uint64_t>(step.kind)).add(static_cast<std::uint64_t>(step.unit));
    hash.add(static_cast<std::uint64_t>(step.amount));
  }
  const auto symbol = static_cast<Symbol>(hash.value());
  if (find(symbol) == nullptr) {
    const std::unique_lock lock(mutex_);
    symbols_.emplace(symbol, std::move(info));
  }
  return symbol;
}

const SymbolInfo* SymbolTable::find(Symbol symbol) const {
  const std::shared_lock lock(mutex_);
  const auto found = symbols_.find(symbol);
  return found == symbols_.end() ? nullptr : &found->second;
}

const SymbolInfo* SymbolTable::root(Symbol symbol) const {
  const SymbolInfo* info = find(symbol);
  while (info != nullptr && find(info->base) != nullptr)
    info = find(info->base);
  return info;
}

std::string holeText(Symbol symbol) {
  return format("{}{:016x}__", kHolePrefix, static_cast<std::uint64_t>(symbol));
}

std::optional<Hole> findHole(std::string_view text, std::size_t from) {
  if (text.size() < from + kHoleSize)
    return std::nullopt;
  for (std::size_t at = text.find("__", from); at != std::string_view::npos && at + kHoleSize <= text.size();
       at = text.find("__", at + 1)) {
    if (!equalsIgnoringCase(text.substr(at, kHolePrefix.size()), kHolePrefix))
      continue;
    const char* digits = &text[at + kHolePrefix.size()];
    std::uint64_t value = 0;
    if (std::from_chars(digits, digits + kHoleDigits, value, 16).ptr == digits + kHoleDigits)
      return Hole{at, at + kHoleSize, static_cast<Symbol>(value)};
  }
  return std::nullopt;
}

std::string describeHoles(std::string_view text, const SymbolTable& symbols) {
  const auto describe = [&](Symbol symbol) {
    const SymbolInfo* info = symbols.root(symbol);
    return info == nullptr ? "unknown" : describeSymbol(*info);
  };
  // A description can quote a call whose arguments have holes. To follow those all the way could take without end.
  return replaceHoles(text, [&](Symbol outer) {
    return replaceHoles(describe(outer), [&](Symbol inner) {
      return replaceHoles(describe(inner), [](Symbol /*innermost*/) { return "unknown"; });
    });
  });
}

}  // namespace inclint
