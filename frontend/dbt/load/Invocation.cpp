#include "frontend/dbt/load/Invocation.h"

#include "frontend/basic/Format.h"

namespace inclint::dbt {
namespace {

const char* howToSupplyTarget(std::string_view field) {
  if (field == "name" || field == "target_name")
    return "pass `--target`";
  return "give a profile that sets it with `--profiles-dir`";
}

}  // namespace

void Invocation::setTarget(Adapter adapter, Data fields) {
  adapter_ = adapter;
  target_ = std::move(fields);
}

Data Invocation::targetField(std::string_view field) const {
  if (const Data* known = target_.find(field))
    return *known;
  return Data::unknown(
      symbols_.intern({.kind = SymbolInfo::Kind::Target,
                       .name = std::string(field),
                       .reason = format("`target.{}` is not known; {}", field, howToSupplyTarget(field))}));
}

std::optional<std::string> Invocation::environment(std::string_view name) const {
  if (name.starts_with("DBT_ENV_SECRET"))
    return std::nullopt;
  std::string key(name);
  const auto found = options_.environment.find(key);
  const std::scoped_lock lock(mutex_);
  if (environmentRead_.insert(key).second)
    environmentOrder_.push_back(std::move(key));
  return found == options_.environment.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string> Invocation::environmentRead(std::size_t skipped) const {
  const std::scoped_lock lock(mutex_);
  return {environmentOrder_.begin() + static_cast<std::ptrdiff_t>(skipped), environmentOrder_.end()};
}

const jinja::Template& Invocation::parseText(const Text& text) const {
  const Location at = text.locate();
  TextKey key{at.span.file, at.span.begin, at.call.file, at.call.begin, text.str()};
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = templates_.find(key); found != templates_.end())
      return found->second;
  }
  jinja::Template parsed = jinja::Template::parse(text);
  const std::scoped_lock lock(mutex_);
  return templates_.emplace(std::move(key), std::move(parsed)).first->second;
}

bool hasJinja(std::string_view text) {
  for (std::size_t at = text.find('{'); at < text.size() - 1; at = text.find('{', at + 1)) {
    if (text[at + 1] == '{' || text[at + 1] == '%' || text[at + 1] == '#')
      return true;
  }
  return false;
}

}  // namespace inclint::dbt
