#include "analysis/facts/query/Refiltering.h"

#include <algorithm>
#include <string_view>

#include "frontend/adapter/Dialect.h"
#include "frontend/basic/Strings.h"
#include "frontend/sql/Scanner.h"

namespace inclint {
namespace {

/// A clause of the statement, and what the other text has in its place.
struct Replacement {
  sql::FilterClause clause;
  Range range;
};

/// Those that lie in no other, in order. An `on` and the `where` right after it are made one.
std::vector<sql::FilterClause> outermost(const ir::Query& query) {
  std::vector<sql::FilterClause> clauses = query.filterClauses();
  std::ranges::sort(clauses, {}, [](const sql::FilterClause& clause) { return clause.extent.begin; });
  std::vector<sql::FilterClause> result;
  for (const sql::FilterClause& clause : clauses) {
    if (result.empty() || clause.extent.begin > result.back().extent.end)
      result.push_back(clause);
    else if (clause.extent.end > result.back().extent.end)
      result.back() = {{result.back().extent.begin, clause.extent.end}, result.back().on, clause.where};
  }
  return result;
}

/// Whether a range shares a byte with one of the clauses, which are in order.
bool touches(const std::vector<sql::FilterClause>& clauses, Range range) {
  const auto next =
      std::ranges::partition_point(clauses, [&](const auto& clause) { return clause.extent.end <= range.begin; });
  return next != clauses.end() && next->extent.begin < range.end;
}

/// Finds what lies between the clauses in `other` too. A wrong match is harmless: it gives a replacement that is no
/// clause.
std::optional<std::vector<Replacement>> align(const Statement& statement, const std::vector<sql::FilterClause>& clauses,
                                              std::string_view other) {
  const std::string_view own = statement.text().str();
  std::size_t at = clauses.empty() ? own.size() : clauses.front().extent.begin;
  if (!other.starts_with(own.substr(0, at)))
    return std::nullopt;
  std::vector<Replacement> replacements;
  for (std::size_t i = 0; i < clauses.size(); ++i) {
    const Range extent = clauses[i].extent;
    const std::string_view clause = statement.text().view(extent);
    const bool isLast = i + 1 == clauses.size();
    const std::string_view after = own.substr(extent.end, isLast ? own.npos : clauses[i + 1].extent.begin - extent.end);
    const std::string_view rest = other.substr(at);
    const bool kept = rest.starts_with(clause) && rest.substr(clause.size()).starts_with(after);
    const std::size_t size = isLast ? rest.size() - after.size() : kept ? clause.size() : rest.find(after);
    if (size > rest.size() || !rest.substr(size).starts_with(after))
      return std::nullopt;
    if (rest.substr(0, size) != clause)
      replacements.push_back({clauses[i], {static_cast<std::uint32_t>(at), static_cast<std::uint32_t>(at + size)}});
    at += size + after.size();
  }
  return at == other.size() ? std::optional(std::move(replacements)) : std::nullopt;
}

/// Whether the words at the edges of a replacement stay apart from those around it.
bool standsApart(std::string_view text, Range range) {
  const auto isSpace = [&](std::size_t at) { return trim(text.substr(at, 1)).empty(); };
  const bool endsThere = range.end == text.size() || text[range.end] == ')';
  return range.begin == range.end ? endsThere : isSpace(range.begin) && (endsThere || isSpace(range.end - 1));
}

/// Binds the replacements in a query of their own. Null unless each is no more than clauses that can stand in its
/// place.
std::unique_ptr<Statement> bindApart(const Statement& statement, dbt::NodeId model, const Text& text,
                                     const std::vector<Replacement>& replacements) {
  Text probe("select 1");
  std::vector<sql::FilterClause> expected;
  for (const auto& [clause, range] : replacements) {
    probe.append(clause.on ? " union all (select 1 from t join u" : " union all (select 1 from t");
    const std::uint32_t begin = probe.all().end;
    probe.append(text.substr(range.begin, range.end - range.begin));
    probe.append(range.end == text.size() ? "\n)" : ")");
    expected.push_back({{begin, probe.all().end - 1}, clause.on, clause.where});
  }
  auto bound = Statement::bind(statement.project(), model, probe);
  auto* result = std::get_if<std::unique_ptr<Statement>>(&bound);
  const auto fits = [](const sql::FilterClause& found, const sql::FilterClause& place) {
    return found.extent == place.extent && found.on == place.on && (place.where || !found.where);
  };
  return result != nullptr && std::ranges::equal(outermost((*result)->query()), expected, fits) ? std::move(*result)
                                                                                                : nullptr;
}

/// Whether a replacement only takes a `where` away.
bool removesClause(const Replacement& replacement, const Text& text, const Dialect& dialect) {
  // A comment must end within it, so the bracket has to be seen.
  const std::string closed =
      std::string(text.view(replacement.range)) + (replacement.range.end == text.size() ? "\n)" : ")");
  const std::vector<sql::Token> tokens = sql::scan(closed, dialect, 1);
  return !replacement.clause.on && !tokens.empty() && tokens.front().range.begin == closed.size() - 1;
}

/// Adds the tests outside the `replaced` clauses. False if what the statement keeps is not enough to judge by.
bool addKept(const Statement& statement, const std::vector<sql::FilterClause>& all,
             const std::vector<sql::FilterClause>& replaced, Spellings& spellings) {
  const ir::Query& query = statement.query();
  for (std::size_t i = 0; i < query.relCount(); ++i) {
    const auto rel = static_cast<ir::RelId>(i);
    const auto* scan = std::get_if<ir::Scan>(&query[rel].node);
    if (scan != nullptr && statement.table(rel).own && !touches(replaced, scan->name))
      return false;
    const auto* filter = std::get_if<ir::Filter>(&query[rel].node);
    for (const ir::ScalarId test : testsOf(query, rel)) {
      // An alias brings in tests that are written in the select list, so their place does not tell who has them.
      if (filter != nullptr && filter->clause == ir::Filter::Clause::Where && !touches(all, query[test].range))
        return false;
      if (!touches(replaced, query[test].range))
        spellings.add(statement, test);
    }
  }
  return true;
}

/// Adds the tests of the replacements. False if they read the own table, or could mean more in their real place.
bool addNew(const Statement& apart, const Dialect& dialect, Spellings& spellings) {
  const ir::Query& query = apart.query();
  for (std::size_t i = 0; i < query.relCount(); ++i) {
    const auto rel = static_cast<ir::RelId>(i);
    if (std::holds_alternative<ir::Scan>(query[rel].node) && apart.table(rel).own)
      return false;
    for (const ir::ScalarId test : testsOf(query, rel)) {
      if (dialect.aliases.inWhere && std::holds_alternative<ir::ColumnRef>(query[test].node))
        return false;
      spellings.add(apart, test);
    }
  }
  return true;
}

}  // namespace

std::optional<Spellings> spellingsIfRefiltered(const Statement& statement, dbt::NodeId model, const Text& text) {
  const std::vector<sql::FilterClause> clauses = outermost(statement.query());
  std::optional<std::vector<Replacement>> replacements = align(statement, clauses, text.str());
  if (!replacements)
    return std::nullopt;
  std::vector<sql::FilterClause> replaced;
  for (const Replacement& replacement : *replacements) {
    if (!standsApart(text.str(), replacement.range))
      return std::nullopt;
    replaced.push_back(replacement.clause);
  }
  Spellings spellings;
  spellings.addTables(statement);
  if (!addKept(statement, clauses, replaced, spellings))
    return std::nullopt;

  const Dialect& dialect = dialectOf(statement.project().adapter());
  std::erase_if(*replacements, [&](const Replacement& each) { return removesClause(each, text, dialect); });
  if (!replacements->empty()) {
    const std::unique_ptr<Statement> apart = bindApart(statement, model, text, *replacements);
    if (!apart || !addNew(*apart, dialect, spellings))
      return std::nullopt;
  }
  return spellings;
}

}  // namespace inclint
