#include "frontend/dbt/Yaml.h"

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <algorithm>
#include <sstream>
#include <unordered_map>
#include <utility>

#include "frontend/basic/Format.h"
#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"
#include "frontend/dbt/YamlInput.h"
#include "frontend/dbt/YamlScalar.h"

namespace inclint::dbt {
namespace {

/// Thrown through yaml-cpp, whose events cannot otherwise be stopped.
struct YamlFault : std::exception {
  explicit YamlFault(Error fault) : error(std::move(fault)) {}
  Error error;
};

/// A finished node, with what it would cost to walk it with its aliases expanded.
struct YamlNode {
  Data value;
  std::size_t size = 1;
  std::size_t height = 0;
  bool isMergeKey = false;
};

/// Names a cause that an editor does not show, if one lies in the line of an error or the line before.
const char* likelyCause(std::string_view text, std::size_t at) {
  std::size_t begin = at;
  for (int lines = 0; lines < 2 && begin != 0 && begin != std::string_view::npos; ++lines)
    begin = text.rfind('\n', begin - 1);
  begin = begin == std::string_view::npos ? 0 : begin;
  for (const std::string& line : split(text.substr(begin, text.find('\n', at) - begin), '\n')) {
    if (line.find('\t') < line.find_first_not_of(" \t"))
      return "; YAML is indented with spaces, not tabs";
    if (line.find("\u00a0") != std::string::npos || line.find("\u3000") != std::string::npos)
      return "; a no-break or full-width space here is not a space to YAML";
    if (line.starts_with("```"))
      return "; remove the Markdown fence";
  }
  return "";
}

/// Keeps the position of the first of two equal keys and the value of the last, as a Python dict does.
Data::Map withoutRepeatedKeys(Data::Map entries) {
  constexpr std::size_t kFewKeys = 16;
  Data::Map result;
  result.reserve(entries.size());
  std::unordered_map<std::string, std::size_t> positions;
  for (Data::Entry& entry : entries) {
    if (entries.size() <= kFewKeys)
      put(result, std::move(entry));
    else if (const auto [known, isNew] = positions.emplace(entry.key, result.size()); isNew)
      result.push_back(std::move(entry));
    else
      result[known->second] = std::move(entry);
  }
  return result;
}

class YamlBuilder final : public YAML::EventHandler {
 public:
  YamlBuilder(const SourceFile& file, const YamlInput& input) : file_(file), input_(input) {}

  YamlDocument take() { return std::move(document_); }

  std::size_t offsetOf(const YAML::Mark& mark) const {
    return input_.offsetOf(static_cast<std::size_t>(std::max(mark.pos, 0)));
  }

  Location locate(std::size_t begin, std::size_t end) const {
    const auto clamped = [&](std::size_t at) { return static_cast<std::uint32_t>(std::min(at, file_.bytes.size())); };
    return {{file_.id, clamped(begin), clamped(std::max(begin, end))}, {}};
  }

  void OnDocumentStart(const YAML::Mark& mark) override {
    if (std::exchange(started_, true))
      fail("expected one document, but another starts here", offsetOf(mark));
  }

  void OnDocumentEnd() override {}

  void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t begin = offsetOf(mark);
    const std::string_view rest = std::string_view(file_.bytes).substr(begin);
    const bool isWord = rest.starts_with("null") || rest.starts_with("Null") || rest.starts_with("NULL");
    // The mark of an empty value is that of the next token, so such a value is placed at the end of its key.
    const bool written = (isWord || rest.starts_with('~')) && file_.bytes.find('\n', end_) > begin;
    add({Data::null(written ? locate(begin, begin + (isWord ? 4 : 1)) : locate(end_, end_))}, anchor);
  }

  void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
    const std::size_t begin = offsetOf(mark);
    const auto target = anchors_.find(anchor);
    if (target == anchors_.end())
      fail("an alias lies inside the value that it names", begin);
    nodes_ += target->second.size;
    if (nodes_ > limits::kYamlNodes)
      fail(format("aliases expand to more than {} values", limits::kYamlNodes), begin, Error::Kind::Limit);
    checkDepth(target->second.height, begin);
    end_ = std::min(file_.bytes.find_first_of(" \t\r\n,]}", begin), file_.bytes.size());
    if (!open_.empty() && !open_.back().isMap) {
      const Collection& list = open_.back();
      document_.aliases[{static_cast<std::uint32_t>(list.begin), list.items.size()}] = locate(begin, end_).span;
    }
    add(target->second, 0);
  }

  void OnScalar(const YAML::Mark& mark, const std::string& tagText, YAML::anchor_t anchor,
                const std::string& scanned) override {
    const std::string_view tag = tagText;
    const std::size_t begin = afterProperties(offsetOf(mark));
    // The header of a block scalar can have a comment.
    const bool isBlock = file_.bytes[begin] == '|' || file_.bytes[begin] == '>';
    const std::string value = input_.restored(scanned, isBlock ? file_.bytes.find_first_of("\r\n", begin) : begin);
    std::optional<MappedScalar> scalar = mapScalar(file_, begin, value);
    if (!scalar)
      fail("this quote is never closed", begin);
    if (tag != "?" && tag != "!" && !tag.starts_with("tag:yaml.org"))
      fail("this tag is unknown; quote a value that starts with `!`", offsetOf(mark));
    const Location location = locate(begin, scalar->end);
    const bool isText = tag == "!" || tag.ends_with(":str") || expectsKey();
    add({.value = isText ? Data::string(std::move(scalar->text), location)
                         : resolvePlainScalar(std::move(scalar->text), location),
         .size = 1 + (value.size() / sizeof(Data)),
         .isMergeKey = tag == "?" && std::string_view(value) == "<<"},
        anchor);
  }

  void OnSequenceStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                       YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor, false);
  }

  void OnMapStart(const YAML::Mark& mark, const std::string& /*tag*/, YAML::anchor_t anchor,
                  YAML::EmitterStyle::value /*style*/) override {
    open(mark, anchor, true);
  }

  void OnSequenceEnd() override { close(); }
  void OnMapEnd() override { close(); }

 private:
  struct Collection {
    bool isMap = false;
    std::size_t begin = 0;
    YAML::anchor_t anchor = 0;
    YamlNode totals;
    Data::List items;
    Data::Map entries;
    Data::Map merged;  ///< From `<<`, weakest first.
    std::optional<YamlNode> key;
  };

  [[noreturn]] void fail(std::string message, std::size_t at, Error::Kind kind = Error::Kind::Yaml) const {
    throw YamlFault({kind, std::move(message), locate(at, at + 1)});
  }

  bool expectsKey() const { return !open_.empty() && open_.back().isMap && !open_.back().key; }

  void checkDepth(std::size_t below, std::size_t at) const {
    if (open_.size() + below > limits::kYamlNesting)
      fail(format("YAML is nested more than {} levels deep", limits::kYamlNesting), at, Error::Kind::Limit);
  }

  /// Skips `skipped` characters and comments.
  std::size_t nextToken(std::size_t at, const char* skipped) const {
    const std::string& bytes = file_.bytes;
    at = bytes.find_first_not_of(skipped, at);
    while (at < bytes.size() && bytes[at] == '#')
      at = bytes.find_first_not_of(skipped, bytes.find('\n', at));
    return std::min(at, bytes.size());
  }

  /// A node's mark is that of its anchor or tag, if it has one.
  std::size_t afterProperties(std::size_t at) const {
    while (file_.bytes[at] == '&' || file_.bytes[at] == '!')
      at = nextToken(file_.bytes.find_first_of(" \t\r\n", at), " \t\r\n");
    return at;
  }

  void open(const YAML::Mark& mark, YAML::anchor_t anchor, bool isMap) {
    const std::size_t begin = afterProperties(offsetOf(mark));
    if (expectsKey())
      fail("a key must be a single value; quote a value that starts with `{{`", open_.back().begin);
    checkDepth(1, begin);
    open_.push_back({.isMap = isMap, .begin = begin, .anchor = anchor});
    end_ = begin + 1;
  }

  void close() {
    Collection done = std::move(open_.back());
    open_.pop_back();
    if (file_.bytes[done.begin] == (done.isMap ? '{' : '['))
      end_ = nextToken(end_, " \t\r\n,:") + 1;
    const Location location = locate(done.begin, end_);
    if (!done.merged.empty())
      done.entries.insert(done.entries.begin(), done.merged.begin(), done.merged.end());
    done.totals.value = done.isMap ? Data::map(withoutRepeatedKeys(std::move(done.entries)), location)
                                   : Data::list(std::move(done.items), location);
    ++done.totals.height;
    add(std::move(done.totals), done.anchor);
  }

  void add(YamlNode node, YAML::anchor_t anchor) {
    end_ = std::max<std::size_t>(end_, node.value.location().span.end);
    if (anchor != 0)
      anchors_[anchor] = node;
    if (open_.empty()) {
      document_.root = std::move(node.value);
      return;
    }
    Collection& parent = open_.back();
    parent.totals.size += node.size;
    parent.totals.height = std::max(parent.totals.height, node.height);
    if (!parent.isMap) {
      parent.items.push_back(std::move(node.value));
    } else if (!parent.key) {
      parent.key = std::move(node);
    } else {
      const Data& key = parent.key->value;
      if (parent.key->isMergeKey)
        merge(parent.merged, node.value, key.location().span.begin);
      else
        parent.entries.push_back({key.display(), key.location(), std::move(node.value)});
      parent.key.reset();
    }
  }

  /// Of several maps, the first is the strongest.
  void merge(Data::Map& merged, const Data& value, std::size_t at) const {
    const Data::List maps = value.isList() ? value.items() : Data::List{value};
    for (auto map = maps.rbegin(); map != maps.rend(); ++map) {
      if (!map->isMap())
        fail("`<<` needs a mapping or a list of mappings", at);
      merged.insert(merged.end(), map->entries().begin(), map->entries().end());
    }
  }

  const SourceFile& file_;
  const YamlInput& input_;
  std::vector<Collection> open_;
  std::unordered_map<YAML::anchor_t, YamlNode> anchors_;
  YamlDocument document_;
  std::size_t end_ = 0;  ///< Of the last token seen.
  std::size_t nodes_ = 0;
  bool started_ = false;
};

}  // namespace

Span YamlDocument::placeOfItem(const Data& list, std::size_t index) const {
  const auto alias = aliases.find({list.location().span.begin, index});
  return alias != aliases.end() ? alias->second : list.items()[index].location().span;
}

YamlDocument parseYaml(const SourceFile& file) {
  if (file.error)
    return {{}, file.error};
  const YamlInput input(file);
  YamlBuilder builder(file, input);
  try {
    std::istringstream stream(input.text());
    YAML::Parser parser(stream);
    if (parser.HandleNextDocument(builder))
      parser.HandleNextDocument(builder);
  } catch (const YamlFault& fault) {
    return {{}, fault.error};
  } catch (const YAML::Exception& exception) {
    const std::size_t at = builder.offsetOf(exception.mark);
    return {{},
            Error{Error::Kind::Yaml, input.restored(exception.msg, at) + likelyCause(file.bytes, at),
                  builder.locate(at, at + 1)}};
  }
  return builder.take();
}

}  // namespace inclint::dbt
