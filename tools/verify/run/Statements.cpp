#include "tools/verify/run/Statements.h"

#include <algorithm>
#include <map>
#include <set>

#include "analysis/plan/Batches.h"
#include "frontend/adapter/Strategies.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Strings.h"
#include "tools/verify/translate/Sql.h"
#include "tools/verify/translate/Types.h"

namespace inclint::verify {
namespace {

std::string setVariable(std::string_view name, Instant time) {
  return format("set variable {} = timestamp '{}';\n", name, formatDateTime(time));
}

std::string allOf(const std::vector<std::string>& tests) {
  return tests.empty() ? "true" : join(tests, " and ");
}

}  // namespace

Statements::Statements(const World& world) : world_(world), program_(world.program), algebra_(program_.algebra) {
  setUp_ = sqlPrelude();
  for (const InputId id : world.inputs.all()) {
    std::vector<std::string> columns{"\"row number\" integer"};
    for (const FieldId field : algebra_[id].fields)
      columns.push_back(format("{} {}", fieldName(algebra_, field), sqlType(algebra_[field].type)));
    setUp_ += format("create table {} ({});\n", inputName(algebra_, id), join(columns, ", "));
  }
  std::vector<std::string> columns;
  std::vector<SqlPrinter::Item> full;
  std::vector<SqlPrinter::Item> incremental;
  for (const StoredColumn& column : algebra_.stored) {
    columns.push_back(format("{} {}", sqlName(column.name), sqlType(column.type)));
    full.push_back({column.full, column.type, column.name});
    incremental.push_back({*column.incremental, column.type, column.name});
  }
  setUp_ += format("create table stored ({});\n", join(columns, ", "));
  for (const Expr& expr : algebra_.exprs) {
    readsClock_ = readsClock_ || (expr.op == Expr::Op::Variable && expr.text == kClock);
    readsInvocation_ = readsInvocation_ || (expr.op == Expr::Op::Variable && expr.uses.random);
  }
  // A view is bound when it is made, so its variables need their types by then.
  setUp_ += setClock(Instant(), Instant());
  if (program_.plan->microbatch)
    setUp_ += setVariable(kBatchStart, Instant()) + setVariable(kBatchEnd, Instant());
  SqlPrinter printer(algebra_, "stored");
  setUp_ += format("create view full_query as\n  {};\n", printer.query(program_.full, full));
  setUp_ += format("create view incremental_query as\n  {};\n", printer.query(program_.incremental, incremental));
  write_ = write();
  preHooks_ = deletions(program_.preHooks, "stored");
  postHooks_ = deletions(program_.postHooks, "stored");
  postHooksOfBuild_ = deletions(program_.postHooksOfBuild, "stored");
  if (!postHooksOfBuild_.empty())
    rebuild_ =
        "create or replace table rebuilt as from full_query;\n" + deletions(program_.postHooksOfBuild, "rebuilt");
}

std::string Statements::deletions(const std::vector<Deletion>& hooks, const char* table) const {
  std::string sql;
  for (const Deletion& hook : hooks) {
    sql += format("delete from {} where rowid in ({});\n", table,
                  SqlPrinter(algebra_, table).query(hook.rows, {{hook.row, Type::Number, "row"}}));
  }
  return sql;
}

std::string Statements::write() const {
  const plan::WritePlan& plan = *program_.plan;
  const WriteTerms& terms = program_.write;
  SqlPrinter printer(algebra_, "stored");
  const auto print = [&](const std::vector<ExprId>& tests) {
    std::vector<std::string> all;
    for (const ExprId test : tests)
      all.push_back(printer.expression(test, Type::Boolean));
    return all;
  };
  const auto inBatch = [&](ExprId time) {
    return format("{0} >= getvariable('{1}') and {0} < getvariable('{2}')", printer.expression(time, Type::Timestamp),
                  kBatchStart, kBatchEnd);
  };
  const std::vector<std::string> predicates = print(terms.predicates);
  const auto narrowed = [&](std::vector<std::string> own) {
    if (!plan.scope.filtersNewRows)
      own.insert(own.end(), predicates.begin(), predicates.end());
    std::vector<std::string> any = print(plan.scope.filtersNewRows ? std::vector<ExprId>() : terms.alternatives);
    any.insert(any.begin(), allOf(own));
    return join(any, " or ");
  };
  std::string sql = "create or replace table staged as from incremental_query";
  if (plan.scope.filtersNewRows && !predicates.empty()) {
    std::vector<std::string> any = print(terms.alternatives);
    any.push_back(allOf(predicates));
    sql += " as source where " + join(any, " or ");
  }
  sql += ";\n";
  std::string inserted;
  std::vector<std::string> tests;
  switch (plan.write) {
    case Write::Merge: {
      const std::string on = narrowed(print(terms.keyTests));
      if (plan.duplicateMatchFails) {
        sql += format(
            "select error('{}') from stored as target join staged as source on {} group by target.rowid having "
            "count(*) > 1;\n",
            kAmbiguousMerge, on);
      }
      for (const std::size_t position : terms.updated)
        tests.push_back(format("{0} = source.{0}", sqlName(algebra_.stored[position].name)));
      const std::string update = tests.size() == algebra_.stored.size() ? "update"
                                 : tests.empty()                        ? "do nothing"
                                                                        : "update set " + join(tests, ", ");
      return sql + format(
                       "merge into stored as target using staged as source on {}\n  when matched and {} then {} when "
                       "not matched and {} then insert;\n",
                       on, allOf(print(terms.updates)), update,
                       terms.skipsInsert ? "false" : allOf(print(terms.inserts)));
    }
    case Write::DeleteByKey:
      sql += format("delete from stored as target using staged as source where {};\n", narrowed(print(terms.keyTests)));
      break;
    case Write::DeleteByBatch:
      sql += format("delete from stored as target where {};\n", narrowed({inBatch(terms.eventTime->first)}));
      inserted = plan.microbatch->insertsOnlyBatch ? " as source where " + inBatch(terms.eventTime->second) : "";
      break;
    case Write::DeleteByPredicates: sql += format("delete from stored as target where {};\n", narrowed({})); break;
    case Write::OverwritePartitions:
      for (const auto& [target, source] : terms.partitions) {
        const Type type = algebra_[target].type;
        tests.push_back(
            format("{} {} {}", printer.expression(target, type),
                   incrementalFacts(plan.adapter).overwriteSkipsNullPartition ? "=" : "is not distinct from",
                   printer.expression(source, type)));
      }
      sql += format("delete from stored as target using staged as source where {};\n", allOf(tests));
      break;
    case Write::OverwriteListed: {
      const auto [target, source] = terms.partitions.front();
      const Type type = isTime(algebra_[target].type) ? Type::Timestamp : algebra_[target].type;
      for (const ExprId listed : terms.listed)
        tests.push_back(printer.expression(listed, type));
      sql += format("delete from stored as target where {} in ({});\n", printer.expression(target, type),
                    join(tests, ", "));
      if (plan.partitioning->copiesPartitions)
        inserted = format(" as source where {} in ({})", printer.expression(source, type), join(tests, ", "));
      break;
    }
    case Write::OverwriteTable: sql += "delete from stored;\n"; break;
    case Write::Insert:
    case Write::Custom: break;
  }
  return sql + format("insert into stored from staged{};\n", inserted);
}

std::string Statements::load(const std::vector<RowChange>& changes, Instant since, Instant until) const {
  std::map<InputId, std::map<std::size_t, const RowChange*>> latest;
  std::map<InputId, std::vector<std::string>> replaced;
  for (const RowChange& change : changes) {
    if (change.at <= since || change.at > until)
      continue;
    latest[change.input][change.row] = &change;
    if (change.kind == Event::Kind::Changes || change.kind == Event::Kind::Vanishes)
      replaced[change.input].push_back(std::to_string(change.row));
  }
  std::string sql;
  for (const auto& [input, numbers] : replaced)
    sql += format("delete from {} where \"row number\" in ({});\n", inputName(algebra_, input), join(numbers, ", "));
  for (const auto& [input, rows] : latest) {
    std::vector<std::string> tuples;
    for (const auto& [number, change] : rows) {
      std::string tuple = "(" + std::to_string(number);
      for (const std::optional<std::string>& value : change->values)
        tuple += ", " + (value ? sqlString(*value) : "null");
      if (change->kind != Event::Kind::Vanishes)
        tuples.push_back(tuple + ")");
    }
    if (!tuples.empty())
      sql += format("insert into {} values\n  {};\n", inputName(algebra_, input), join(tuples, ",\n  "));
  }
  return sql;
}

std::string Statements::setClock(Instant previous, Instant now) const {
  std::string sql = readsClock_ ? setVariable(kClock, now) : "";
  const Duration overlap = world_.intervalsOverlap ? world_.schedule.period : Duration();
  if (readsInvocation_)
    sql += "set variable invocation = nextval('serial')::double;\n";
  for (const auto& [name, ends] : world_.schedule.parameters)
    sql += setVariable(parameterName(name), ends ? now + overlap : previous - overlap);
  return sql;
}

std::string Statements::run(bool first, Instant now, const std::vector<RowChange>& changes) const {
  const std::string written = program_.plan->microbatch ? batches(first, now, changes)
                              : first                   ? "insert into stored from full_query;\n"
                                                        : write_;
  return first ? written + postHooksOfBuild_ : preHooks_ + written + postHooks_;
}

/// Batches in which no input has a row are run as one, since a first build can have thousands.
std::string Statements::batches(bool first, Instant now, const std::vector<RowChange>& changes) const {
  const plan::Microbatch& settings = *program_.plan->microbatch;
  const TimeUnit size = *settings.batchSize;
  const plan::Batch span = first ? plan::fullSpan(size, settings.begin.value_or(Instant()), now)
                                 : plan::incrementalSpan(size, *settings.lookback, now);
  std::set<Instant> edges{span.start, span.end, shift(span.end, size, -1)};
  for (const RowChange& change : changes) {
    for (const Instant time : {change.at, change.at - change.lateness}) {
      const Instant start = floorTo(time, size);
      if (change.at <= now)
        edges.insert({start, shift(start, size, 1)});
      if (change.at <= now && world_.periodsArriveComplete)
        edges.insert(shift(start, size, -1));
    }
  }
  std::erase_if(edges, [&](Instant edge) { return edge < span.start || edge > span.end; });
  std::string sql;
  for (auto edge = edges.begin(); edge != edges.end() && std::next(edge) != edges.end(); ++edge)
    sql += setVariable(kBatchStart, *edge) + setVariable(kBatchEnd, *std::next(edge)) + write_;
  return sql;
}

std::vector<std::string> Statements::asText(const std::vector<std::size_t>& columns) const {
  std::vector<std::string> values;
  for (const std::size_t position : columns) {
    const StoredColumn& column = algebra_.stored[position];
    // The last digits of a sum depend on the order in which it is added up.
    values.push_back(
        format(column.type == Type::Number ? "number_cell({})" : "cast({} as varchar)", sqlName(column.name)));
  }
  return values;
}

std::string Statements::rowsOf(const std::string& table, const std::vector<std::size_t>& columns) const {
  return format("select to_json([{}]) from {}", join(asText(columns), ", "), table);
}

std::string Statements::differences() const {
  std::vector<std::string> items = asText(program_.compared);
  for (std::size_t index = 0; index < items.size(); ++index)
    items[index] += " as " + sqlName(algebra_.stored[program_.compared[index]].name);
  return format(
      "with have as (select {0} from stored), want as (select {0} from {1})\n"
      "select 'stored' as \"only in\", * from (from have except all from want)\n"
      "union all select 'full refresh', * from (from want except all from have)",
      join(items, ", "), reference());
}

}  // namespace inclint::verify
