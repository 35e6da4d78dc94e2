#include "frontend/dbt/load/MacroIndex.h"

#include <algorithm>
#include <cctype>

#include "frontend/basic/Codec.h"
#include "frontend/basic/Format.h"

namespace inclint::dbt {
namespace {

std::variant<std::string, Error> summarizeMacros(const SourceFile& file) {
  Encoder out;
  for (const jinja::Block& block : jinja::indexBlocks(file)) {
    if (block.kind == jinja::Block::Kind::Macro)
      out.string(block.name);
    else if (block.kind == jinja::Block::Kind::Materialization)
      out.string(format("materialization_{}_{}", block.name, block.adapter));
    else
      continue;
    out.number(block.whole.begin).number(block.whole.end);
  }
  return out.take();
}

std::string_view leadingWord(std::string_view text) {
  const auto* end = std::find_if(text.data(), text.data() + text.size(),
                                 [](unsigned char byte) { return std::isalnum(byte) == 0 && byte != '_'; });
  return text.substr(0, static_cast<std::size_t>(end - text.data()));
}

/// `text` follows the word `config`, as in `.get('key')`, `['key']` or `.key`.
std::string_view configKeyAt(std::string_view text) {
  if (text.starts_with('.')) {
    const std::string_view member = leadingWord(text.substr(1));
    text.remove_prefix(1 + member.size());
    if (!text.starts_with('('))
      return member;
  } else if (!text.starts_with('[')) {
    return {};
  }
  const std::size_t quote = text.find_first_not_of(" \t\r\n", 1);
  return quote < text.size() && (text[quote] == '"' || text[quote] == '\'') ? leadingWord(text.substr(quote + 1)) : "";
}

}  // namespace

MacroIndex::MacroIndex(const Invocation& invocation, const std::vector<ProjectFile>& files)
    : sources_(invocation.sources()), files_(summarizeFiles(invocation, files, "macros", summarizeMacros)) {
  for (std::size_t file = 0; file < files_.size(); ++file) {
    for (Decoder in(files_[file].record()); !in.atEnd();) {
      MacroEntry& entry = entries_.emplace_back();
      entry.name = in.string();
      entry.range = {static_cast<std::uint32_t>(in.number()), static_cast<std::uint32_t>(in.number())};
      entry.package = files_[file].file->package;
      entry.file = file;
      byName_[entry.name].push_back(&entry);
    }
  }
}

const MacroEntry* MacroIndex::find(const Package* package, std::string_view name) const {
  const auto named = byName_.find(name);
  if (named == byName_.end())
    return nullptr;
  const auto found = std::find_if(named->second.begin(), named->second.end(),
                                  [&](const MacroEntry* each) { return !package || each->package == package; });
  return found == named->second.end() ? nullptr : *found;
}

const jinja::Template& MacroIndex::parse(const MacroEntry& macro) const {
  return macro.parsed.get([&] {
    const SourceFile& file = sources_.load(files_[macro.file].file->path);
    // The range may come from the cache, and the file may have been saved since it was checked.
    const auto size = static_cast<std::uint32_t>(file.bytes.size());
    return jinja::Template::parse(file, {file.id, std::min(macro.range.begin, size), std::min(macro.range.end, size)});
  });
}

const Error* MacroIndex::unreadable() const {
  const auto found = std::find_if(files_.begin(), files_.end(), [](const FileSummary& each) { return each.error; });
  return found != files_.end() && found->error ? &*found->error : nullptr;
}

const std::set<std::string, std::less<>>& MacroIndex::configKeysRead() const {
  return configKeys_.get([&] {
    constexpr std::string_view kWord = "config";
    std::set<std::string, std::less<>> keys;
    for (const FileSummary& summary : files_) {
      const std::string_view text = sources_.load(summary.file->path).bytes;
      for (std::size_t at = text.find(kWord); at != std::string_view::npos; at = text.find(kWord, at + 1))
        keys.emplace(configKeyAt(text.substr(at + kWord.size())));
    }
    return keys;
  });
}

std::vector<std::string> dispatchPrefixes(Adapter adapter) {
  std::vector<std::string> prefixes = {std::string(nameOf(adapter)) + "__"};
  if (adapter == Adapter::Redshift)
    prefixes.emplace_back("postgres__");
  if (adapter == Adapter::Databricks)
    prefixes.emplace_back("spark__");
  prefixes.emplace_back("default__");
  return prefixes;
}

}  // namespace inclint::dbt
