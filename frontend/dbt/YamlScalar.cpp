#include "frontend/dbt/YamlScalar.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <initializer_list>
#include <limits>

#include "frontend/basic/Calendar.h"
#include "frontend/basic/Strings.h"

namespace inclint::dbt {
namespace {

constexpr std::string_view kYamlDigits = "0123456789_";

bool spelledAs(std::string_view text, std::initializer_list<std::string_view> spellings) {
  return std::find(spellings.begin(), spellings.end(), text) != spellings.end();
}

bool consistsOf(std::string_view text, std::string_view characters) {
  return text.find_first_not_of(characters) == std::string_view::npos;
}

std::optional<std::int64_t> digitsValue(std::string_view text, int base) {
  const std::string digits = replaceAll(text, "_", "");
  std::int64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value, base);
  const bool whole = error == std::errc() && end == digits.data() + digits.size() && !digits.starts_with('-');
  return whole ? std::optional(value) : std::nullopt;
}

/// `1:30` is 90.
std::optional<std::int64_t> sexagesimalValue(std::string_view text) {
  const std::vector<std::string> parts = split(text, ':');
  std::optional<std::int64_t> value = digitsValue(parts.front(), 10);
  for (std::size_t i = 1; value && i < parts.size(); ++i) {
    const std::optional<std::int64_t> digit = digitsValue(parts[i], 10);
    if (!digit || parts[i].size() > 2 || *digit > 59 || *value > std::numeric_limits<std::int64_t>::max() / 61)
      return std::nullopt;
    value = (*value * 60) + *digit;
  }
  return value;
}

std::optional<std::int64_t> unsignedYamlInt(std::string_view text) {
  if (text.starts_with("0x"))
    return digitsValue(text.substr(2), 16);
  if (text.starts_with("0b"))
    return digitsValue(text.substr(2), 2);
  return text.starts_with('0') ? digitsValue(text, 8) : sexagesimalValue(text);
}

/// YAML 1.1 needs a point, and a sign in the exponent.
std::optional<double> unsignedYamlFloat(std::string_view text) {
  if (spelledAs(text, {".inf", ".Inf", ".INF"}))
    return std::numeric_limits<double>::infinity();
  const std::size_t point = text.find('.');
  const std::size_t exponent = std::min(text.find_first_of("eE"), text.size());
  if (point >= exponent || exponent == 1 || !consistsOf(text.substr(0, point), kYamlDigits) ||
      !consistsOf(text.substr(point + 1, exponent - point - 1), kYamlDigits))
    return std::nullopt;
  const std::string_view power = text.substr(exponent);
  if (!power.empty() &&
      (power.size() < 3 || !consistsOf(power.substr(1, 1), "+-") || !consistsOf(power.substr(2), "0123456789")))
    return std::nullopt;
  return std::strtod(replaceAll(text, "_", "").c_str(), nullptr);
}

std::optional<Data> yamlNumber(std::string_view text, const Location& location) {
  const int sign = text.starts_with('-') ? -1 : 1;
  if (text.starts_with('-') || text.starts_with('+'))
    text.remove_prefix(1);
  if (text.empty() || !consistsOf(text.substr(0, 1), "0123456789."))
    return std::nullopt;
  if (const std::optional<std::int64_t> whole = unsignedYamlInt(text))
    return Data::integer(sign * *whole, location);
  if (const std::optional<double> real = unsignedYamlFloat(text))
    return Data::real(sign * *real, location);
  return std::nullopt;
}

/// A time must have its seconds.
bool isYamlTimestamp(std::string_view text) {
  return text.size() >= 10 && text[4] == '-' && (text.size() == 10 || (text.size() >= 19 && text[16] == ':')) &&
         parseInstant(text).has_value();
}

/// The position of the quote that closes the one at `open`, or the size of `source`.
std::size_t closingYamlQuote(std::string_view source, std::size_t open) {
  const char quote = source[open];
  for (std::size_t at = open + 1; at < source.size(); ++at) {
    if (quote == '"' ? source[at] == '\\' : source.substr(at, 2) == "''")
      ++at;
    else if (source[at] == quote)
      return at;
  }
  return source.size();
}

/// Walks a scalar's value and its source side by side. They differ only by escapes, indentation and folded lines.
class ScalarAligner {
 public:
  ScalarAligner(const SourceFile& file, std::size_t at, std::string_view value, char quote)
      : file_(file.id), source_(file.bytes), value_(value), at_(at), end_(at), quote_(quote) {}

  MappedScalar run() {
    while (!value_.empty() && at_ < source_.size()) {
      if (isEscape(at_))
        takeEscape();
      else if (const std::size_t same = matchingBytes())
        take(same, same);
      else if (source_[at_] == '\n' && value_.front() == ' ')
        take(1, 1);
      else if (isYamlSpace(source_[at_]))
        ++at_;
      else
        take(1, 0);
    }
    take(value_.size(), 0);
    return {std::move(text_), end_};
  }

 private:
  bool isEscape(std::size_t at) const {
    return (quote_ == '"' && source_[at] == '\\') || (quote_ == '\'' && source_[at] == '\'');
  }

  std::size_t matchingBytes() const {
    std::size_t count = 0;
    while (count < value_.size() && at_ + count < source_.size() && value_[count] == source_[at_ + count] &&
           !isEscape(at_ + count))
      ++count;
    return count;
  }

  void takeEscape() {
    const char kind = at_ + 1 < source_.size() ? source_[at_ + 1] : '\0';
    if (kind == '\n' || kind == '\r') {
      at_ += 2;
      return;
    }
    std::size_t bytes = 1;
    while (bytes < value_.size() && (static_cast<unsigned char>(value_[bytes]) & 0xc0U) == 0x80U)
      ++bytes;
    const std::size_t widthIndex = std::string_view("xuU").find(kind);
    take(bytes, 2 + (widthIndex == std::string_view::npos ? 0 : std::size_t{2} << widthIndex));
  }

  void take(std::size_t valueBytes, std::size_t sourceBytes) {
    const std::size_t next = std::min(at_ + sourceBytes, source_.size());
    const std::string_view bytes = value_.substr(0, valueBytes);
    text_.append(bytes, {file_, static_cast<std::uint32_t>(at_), static_cast<std::uint32_t>(next)});
    if (const std::size_t last = bytes.find_last_not_of(" \t\r\n"); last != std::string_view::npos)
      end_ = std::min(at_ + last + 1, next);
    value_.remove_prefix(valueBytes);
    at_ = next;
  }

  FileId file_;
  std::string_view source_;
  std::string_view value_;
  std::size_t at_;
  std::size_t end_;
  char quote_;
  Text text_;
};

}  // namespace

Data resolvePlainScalar(Text text, Location location) {
  const std::string& spelling = text.str();
  if (spelledAs(spelling, {"true", "True", "TRUE", "yes", "Yes", "YES", "on", "On", "ON"}))
    return Data::boolean(true, location);
  if (spelledAs(spelling, {"false", "False", "FALSE", "no", "No", "NO", "off", "Off", "OFF"}))
    return Data::boolean(false, location);
  if (spelledAs(spelling, {".nan", ".NaN", ".NAN"}))
    return Data::real(std::numeric_limits<double>::quiet_NaN(), location);
  if (std::optional<Data> number = yamlNumber(spelling, location))
    return std::move(*number);
  if (isYamlTimestamp(spelling))
    return Data::timestamp(std::move(text), location);
  return Data::string(std::move(text), location);
}

std::optional<MappedScalar> mapScalar(const SourceFile& file, std::size_t begin, std::string_view value) {
  const std::string_view source = file.bytes;
  const char first = begin < source.size() ? source[begin] : '\0';
  if (first == '|' || first == '>')
    return ScalarAligner(file, std::min(source.find_first_of("\r\n", begin), source.size()), value, '\0').run();
  if (first != '"' && first != '\'')
    return ScalarAligner(file, begin, value, '\0').run();
  const std::size_t closing = closingYamlQuote(source, begin);
  if (closing == source.size())
    return std::nullopt;
  return MappedScalar{ScalarAligner(file, begin + 1, value, first).run().text, closing + 1};
}

}  // namespace inclint::dbt
