#include "frontend/sql/Keywords.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "frontend/adapter/Functions.h"
#include "frontend/basic/Strings.h"
#include "frontend/basic/Symbol.h"
#include "frontend/sql/TaggedToken.h"

namespace inclint::sql {
namespace {

constexpr unsigned bit(Place place) {
  return 1U << static_cast<unsigned>(place);
}

constexpr unsigned kInBrackets = bit(Place::List) | bit(Place::Over);
constexpr unsigned kAnywhere = ~0U;
constexpr unsigned kInQuery = ~kInBrackets;
constexpr unsigned kAfterItems = kInQuery & ~bit(Place::Start) & ~bit(Place::Items);
constexpr unsigned kInFrom = bit(Place::Tables) | bit(Place::JoinCondition);

enum class When : std::uint8_t { Always, BeforeOperand, AfterOperand, AfterStar, InCase, EndOfCase };

/// What must follow a phrase.
enum class Next : std::uint8_t { Anything, Bracket, Name, String, Count };

struct Phrases {
  const char* spellings;  ///< Separated by commas. Of two that start alike, the longer comes first in the table.
  std::size_t type;
  When when = When::Always;
  unsigned places = kAnywhere;
  Next next = Next::Anything;
  Operator op = Operator::Other;
};

constexpr Phrases infix(const char* spellings, Operator op, Next next = Next::Anything) {
  return {spellings, Grammar::OPERATOR, When::AfterOperand, kAnywhere, next, op};
}

constexpr Phrases kPhrases[] = {
    {"except,exclude,replace,rename,ilike", Grammar::STAR_MODIFIER, When::AfterStar, bit(Place::Items)},

    {"and", Grammar::AND, When::Always, kAnywhere, Next::Anything, Operator::And},
    {"or", Grammar::OR, When::Always, kAnywhere, Next::Anything, Operator::Or},
    infix("is not distinct from,is distinct from", Operator::NullSafeEqual),
    infix("is not,is", Operator::Is),
    infix("not in,in", Operator::In),
    infix("not between,between", Operator::Between),
    infix("not like,like,not ilike,ilike", Operator::Like),
    infix("not rlike,rlike,not regexp,regexp,not similar to,similar to", Operator::Like),
    infix("at time zone", Operator::AtTimeZone),
    infix("escape", Operator::Other, Next::String),
    infix("collate", Operator::Other),
    infix("div", Operator::Modulo, Next::Count),
    {"not", Grammar::PREFIX, When::Always, kAnywhere, Next::Anything, Operator::Not},
    {"null,true,false", Grammar::CONSTANT},
    {"interval", Grammar::INTERVAL, When::BeforeOperand},
    {"timestamp with time zone,timestamp without time zone", Grammar::TYPE, When::BeforeOperand, kAnywhere,
     Next::String},
    {"case", Grammar::CASE},
    {"when", Grammar::WHEN},
    {"then", Grammar::THEN, When::InCase},
    {"else", Grammar::ELSE, When::InCase},
    {"end", Grammar::END, When::EndOfCase},

    {"over", Grammar::OVER, When::AfterOperand},
    {"filter", Grammar::FILTER, When::AfterOperand, kAnywhere, Next::Bracket},
    {"within group", Grammar::WITHIN_GROUP},
    {"ignore nulls,respect nulls", Grammar::NULL_TREATMENT},
    {"partition by", Grammar::PARTITION_BY},
    {"rows,range,groups", Grammar::FRAME, When::AfterOperand, bit(Place::Over)},
    {"rows between,range between,rows unbounded", Grammar::FRAME, When::Always, bit(Place::Over)},
    {"asc,desc", Grammar::DIRECTION, When::AfterOperand, kInBrackets | bit(Place::Keys)},
    {"nulls first,nulls last", Grammar::NULL_ORDER},
    {"from,for", Grammar::COMMA, When::AfterOperand, bit(Place::List)},
    {"both,leading,trailing", Grammar::LABEL, When::BeforeOperand, bit(Place::List), Next::String},
    {"grouping sets", Grammar::NAME},

    {"with recursive,with", Grammar::WITH, When::Always, bit(Place::Start)},
    {"as not materialized,as materialized", Grammar::AS, When::Always, bit(Place::Start)},
    {"as", Grammar::AS},
    {"select as struct,select as value,select all,select", Grammar::SELECT, When::Always, kInQuery},
    {"distinct on", Grammar::DISTINCT_ON, When::BeforeOperand, kAnywhere, Next::Bracket},
    {"distinct as struct,distinct", Grammar::DISTINCT, When::BeforeOperand},
    {"top", Grammar::TOP, When::BeforeOperand, bit(Place::Items), Next::Count},
    {"values", Grammar::VALUES, When::BeforeOperand, bit(Place::Start) | bit(Place::Tables)},
    {"from", Grammar::FROM, When::Always, kInQuery},
    {"lateral view outer,lateral view", Grammar::LATERAL_VIEW, When::Always, kAfterItems},
    {"lateral", Grammar::LATERAL, When::BeforeOperand, bit(Place::Tables)},
    {"on", Grammar::ON, When::Always, kInFrom},
    {"using", Grammar::USING, When::Always, kInFrom, Next::Bracket},
    {"with ordinality", Grammar::WITH_ORDINALITY},
    {"with offset", Grammar::WITH_OFFSET},
    {"tablesample system,tablesample bernoulli,tablesample row,tablesample block,tablesample,"
     "sample system,sample bernoulli,sample row,sample block,sample",
     Grammar::SAMPLE, When::AfterOperand, bit(Place::Tables), Next::Bracket},
    {"where", Grammar::WHERE},
    {"group by", Grammar::GROUP_BY, When::Always, kInQuery},
    {"having", Grammar::HAVING, When::Always, kInQuery},
    {"qualify", Grammar::QUALIFY, When::Always, kAfterItems},
    {"window", Grammar::WINDOW, When::AfterOperand, kAfterItems, Next::Name},
    {"order by", Grammar::ORDER_BY},
    {"cluster by,distribute by,sort by", Grammar::ORDER_BY, When::Always, kInQuery},
    {"limit,fetch first,fetch next", Grammar::LIMIT, When::Always, kAnywhere, Next::Count},
    {"offset", Grammar::LIMIT, When::AfterOperand, kAfterItems, Next::Count},
    {"full outer union,full union,left outer union,left union,inner union,outer union", Grammar::SET_OPERATOR,
     When::AfterOperand, kInQuery},
    {"union,intersect,except", Grammar::SET_OPERATOR, When::Always, kInQuery},
    {"minus", Grammar::SET_OPERATOR, When::AfterOperand, kAfterItems},

    // These would otherwise pass for aliases or operands.
    {"pivot,match_recognize,match_condition,at,before,changes", Grammar::UNKNOWN, When::AfterOperand,
     bit(Place::Tables), Next::Bracket},
    {"unpivot,for,version as of,timestamp as of,connect by,start with,using sample", Grammar::UNKNOWN,
     When::AfterOperand, kAfterItems},
};

struct Phrase {
  std::vector<std::string> words;
  const Phrases* rule = nullptr;
  bool negated = false;
};

constexpr std::size_t kPhraseBuckets = 512;

std::size_t bucketOf(std::string_view word) {
  const auto letter = [](char byte) { return static_cast<std::size_t>(byte) & 0x1fU; };
  return (letter(word.front()) * 61 + letter(word.back()) * 7 + word.size()) % kPhraseBuckets;
}

/// Every word of every query is looked up, and nearly all miss, so a lookup must not copy or hash the whole word.
const std::vector<Phrase>& phrasesLike(std::string_view word) {
  static const auto buckets = [] {
    std::array<std::vector<Phrase>, kPhraseBuckets> result;
    for (const Phrases& rule : kPhrases) {
      for (const std::string& spelling : split(rule.spellings, ',')) {
        const bool hasNot = rule.type == Grammar::OPERATOR && spelling.find("not") != std::string::npos;
        const Phrase phrase{split(spelling, ' '), &rule, hasNot != (rule.op == Operator::NullSafeEqual)};
        result[bucketOf(phrase.words.front())].push_back(phrase);
      }
    }
    return result;
  }();
  return buckets[bucketOf(word)];
}

bool holds(When when, const Context& context) {
  switch (when) {
    case When::Always: break;
    case When::BeforeOperand: return !context.afterOperand;
    case When::AfterOperand: return context.afterOperand;
    case When::AfterStar: return context.afterStar && context.afterOperand;
    case When::InCase: return context.inCase;
    case When::EndOfCase: return context.inCase && context.afterOperand;
  }
  return true;
}

bool follows(Next next, std::span<const Token> rest) {
  if (rest.empty())
    return next == Next::Anything;
  const Token& token = rest.front();
  switch (next) {
    case Next::Anything: break;
    case Next::Bracket: return token.is("(");
    case Next::Name: return token.isName() && rest.size() > 1 && rest[1].is("as");
    case Next::String: return token.kind == Token::Kind::String;
    case Next::Count:
      return token.kind == Token::Kind::Number || token.kind == Token::Kind::Variable || isHole(token) ||
             token.is("all") || token.is("null");
  }
  return true;
}

bool startsWith(std::span<const Token> words, const Phrase& phrase) {
  return words.size() >= phrase.words.size() &&
         std::equal(phrase.words.begin(), phrase.words.end(), words.begin(),
                    [](const std::string& expected, const Token& word) { return word.is(expected); });
}

/// The length of the run of `members` that starts at `from`.
std::size_t runOf(std::span<const Token> words, std::size_t from, std::initializer_list<std::string_view> members) {
  std::size_t end = from;
  while (end < words.size() && end < from + members.size() &&
         std::any_of(members.begin(), members.end(), [&](std::string_view member) { return words[end].is(member); }))
    ++end;
  return end - from;
}

std::optional<Keyword> matchJoin(std::span<const Token> words) {
  const std::size_t size = runOf(
      words, 0, {"left", "inner", "outer", "cross", "full", "right", "natural", "semi", "anti", "asof", "positional"});
  if (size < words.size() && words[size].is("join"))
    return Keyword{Grammar::JOIN, size + 1};
  return std::nullopt;
}

}  // namespace

std::optional<Keyword> matchKeyword(std::span<const Token> words, const Context& context) {
  if (words.front().kind != Token::Kind::Word)
    return std::nullopt;
  for (const Phrase& phrase : phrasesLike(words.front().text)) {
    const Phrases& rule = *phrase.rule;
    std::size_t size = phrase.words.size();
    if (!startsWith(words, phrase) || (rule.places & bit(context.place)) == 0 || !holds(rule.when, context) ||
        !follows(rule.next, words.subspan(size)))
      continue;
    if (rule.type == Grammar::SET_OPERATOR)
      size += runOf(words, size, {"all", "distinct", "by", "name", "corresponding"});
    return Keyword{rule.type, size, rule.op, phrase.negated};
  }
  return (kAfterItems & bit(context.place)) != 0 ? matchJoin(words) : std::nullopt;
}

Operator operatorOf(const Token& sign) {
  static constexpr std::pair<std::string_view, Operator> kSigns[] = {
      {"=", Operator::Equal},
      {"==", Operator::Equal},
      {"<>", Operator::NotEqual},
      {"!=", Operator::NotEqual},
      {"<", Operator::Less},
      {"<=", Operator::LessOrEqual},
      {">", Operator::Greater},
      {">=", Operator::GreaterOrEqual},
      {"<=>", Operator::NullSafeEqual},
      {"||", Operator::Concat},
      {"+", Operator::Add},
      {"-", Operator::Subtract},
      {"*", Operator::Multiply},
      {"/", Operator::Divide},
      {"%", Operator::Modulo},
      {"//", Operator::Modulo},
      {"->", Operator::Arrow},
      {"->>", Operator::Arrow},
      {"#>", Operator::Arrow},
      {"#>>", Operator::Arrow},
  };
  for (const auto& [spelling, op] : kSigns) {
    if (sign.text == spelling)
      return op;
  }
  return Operator::Other;
}

bool isIntervalUnit(const Token& word) {
  // Abbreviations are left out: after `interval '3 days'`, `d` is an alias.
  if (word.kind != Token::Kind::Word)
    return false;
  const auto unit = timeUnitNamed(word.text);
  return unit && lower(word.text).starts_with(nameOf(*unit));
}

bool isHole(const Token& word) {
  if (word.kind != Token::Kind::Word || !word.text.starts_with("__"))
    return false;
  std::size_t end = 0;
  for (auto hole = findHole(word.text); hole && hole->begin == end; hole = findHole(word.text, end))
    end = hole->end;
  return end == word.text.size();
}

}  // namespace inclint::sql
