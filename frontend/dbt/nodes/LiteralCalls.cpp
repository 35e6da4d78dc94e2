#include "frontend/dbt/nodes/LiteralCalls.h"

#include <algorithm>
#include <cctype>

namespace inclint::dbt {
namespace {

class CallScanner {
 public:
  CallScanner(const SourceFile& file, bool isPython)
      : file_(file.id), text_(file.bytes), at_(file.start), isPython_(isPython) {}

  Text scan(std::string_view prefix, std::initializer_list<std::string_view> names) {
    Text calls;
    while (at_ < text_.size()) {
      const auto startsHere = [&](std::string_view name) { return isCallAt(prefix, name); };
      if (std::any_of(names.begin(), names.end(), startsHere)) {
        at_ += prefix.size();
        calls.append(takeCall());
      } else {
        // Outside the tags of a template, a quote can be an apostrophe in a SQL comment.
        at_ = isPython_ ? tokenEnd() : at_ + 1;
      }
    }
    return calls;
  }

 private:
  bool isCallAt(std::string_view prefix, std::string_view name) const {
    const std::string_view rest = text_.substr(at_);
    if (!rest.starts_with(prefix) || !rest.substr(prefix.size()).starts_with(name))
      return false;
    const auto before = static_cast<unsigned char>(at_ == 0 ? ' ' : text_[at_ - 1]);
    const std::size_t next = rest.find_first_not_of(" \t\r\n", prefix.size() + name.size());
    return std::isalnum(before) == 0 && before != '_' && before != '.' && next < rest.size() && rest[next] == '(';
  }

  bool atComment() const { return isPython_ && text_[at_] == '#'; }

  /// The end of the string, the comment or the single byte at the current position.
  std::size_t tokenEnd() const {
    if (atComment())
      return std::min(text_.find('\n', at_), text_.size());
    const char quote = text_[at_];
    if (quote != '"' && quote != '\'')
      return at_ + 1;
    const bool isTriple = isPython_ && text_.substr(at_, 3) == std::string(3, quote);
    const std::string_view closer = text_.substr(at_, isTriple ? 3 : 1);
    std::size_t end = at_ + closer.size();
    while (end < text_.size() && !text_.substr(end).starts_with(closer))
      end += text_[end] == '\\' ? 2 : 1;
    return std::min(end + closer.size(), text_.size());
  }

  void copy(Text& call, std::size_t begin) const {
    call.append(text_.substr(begin, at_ - begin),
                {file_, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(at_)});
  }

  /// Empty if its brackets are never closed.
  Text takeCall() {
    Text call("{{ ");
    std::size_t begin = at_;
    for (std::size_t depth = 0; at_ < text_.size();) {
      const char byte = text_[at_];
      const bool isComment = atComment();
      if (isComment)
        copy(call, begin);
      at_ = tokenEnd();
      if (isComment)
        begin = at_;
      depth += byte == '(' ? 1 : 0;
      if (byte == ')' && --depth == 0) {
        copy(call, begin);
        call.append(" }}");
        return call;
      }
    }
    return {};
  }

  FileId file_;
  std::string_view text_;
  std::size_t at_;
  bool isPython_;
};

}  // namespace

Text literalCalls(const SourceFile& file, std::string_view prefix, std::initializer_list<std::string_view> names,
                  bool isPython) {
  return CallScanner(file, isPython).scan(prefix, names);
}

}  // namespace inclint::dbt
