#include "tools/verify/Trial.h"

#include <algorithm>
#include <functional>
#include <set>

#include "analysis/time/Describe.h"
#include "frontend/basic/Format.h"
#include "frontend/basic/Limits.h"
#include "frontend/basic/Strings.h"
#include "tools/verify/Counterexample.h"

namespace inclint::verify {
namespace {

using Result = ScenarioResult::Result;
using Comparing = Simulator::Comparing;
using std::chrono::days;
using std::chrono::hours;

std::optional<Duration> withinLimit(std::optional<Duration> declared) {
  if (declared > limits::kVerifiedTime)
    throw Unsupported{format("a declared time is past the limit of {} years", limits::kVerifiedTime.count())};
  return declared;
}

class Trial {
 public:
  Trial(const Program& program, const ModelFacts& model, const Settings& settings)
      : program_(program),
        settings_(settings),
        schedule_(scheduleOf(
            program, withinLimit(model.declared().runsEvery ? model.declared().runsEvery : settings.runsEvery))),
        inputs_(program, model, schedule_.period),
        world_{.program = program, .inputs = inputs_, .schedule = schedule_, .lookupsChange = settings.assumesWorst},
        histories_(world_, settings.seed),
        engine_(settings.engine),
        simulator_(engine_, world_) {}

  Verification run() {
    if (program_.algebra.inputs.empty())
      throw Unsupported{"it reads no table, so there are no rows to make up"};
    for (const InputId id : inputs_.all())
      withinLimit(inputs_[id].lateness);
    choosePatterns();
    std::optional<Failing> inOrder = firstFailure(Scenario::InOrder, true);
    // Where the inputs can be read in two ways, the model is taken to be written for the one in which it works.
    if (inOrder && ((hasWholePeriods() && holdsIf(world_.periodsArriveComplete)) ||
                    (!world_.schedule.parameters.empty() && holdsIf(world_.intervalsOverlap))))
      inOrder.reset();
    if (inOrder) {
      inOrder = shrink(simulator_, std::move(*inOrder));
      if (fansOut(*inOrder)) {
        world_.singleEntity = true;
        inOrder = firstFailure(Scenario::InOrder, true);
      }
    }
    for (const Scenario scenario : kScenarios) {
      if (settings_.scenarios.empty() || std::ranges::count(settings_.scenarios, scenario) > 0)
        result_.scenarios.push_back(judge(scenario, inOrder));
    }
    result_.verdict = result_.broken() != nullptr ? Verdict::Breaks : Verdict::Holds;
    if (result_.verdict == Verdict::Holds && !inOrder)
      requireCoverage();
    if (result_.verdict == Verdict::Breaks && world_.schedule.followsCalendar && !world_.schedule.periodIsDeclared)
      throw Unsupported{
          "it reads the week or month of a scheduler's date; declare `runs_every` to say how often it runs"};
    if (result_.verdict == Verdict::Breaks && pinsArrivals())
      throw Unsupported{"a filter asks for one fixed time, which rows that arrive later would not have"};
    addAssumptions();
    result_.runs = simulator_.runCount();
    return std::move(result_);
  }

 private:
  Rows probe(std::size_t pattern, std::size_t events, const std::vector<std::size_t>& columns,
             std::optional<InputId> without = std::nullopt) {
    const History history = histories_.probe(pattern, events);
    std::vector<RowChange> changes = world_.changesOf(history);
    std::erase_if(changes, [&](const RowChange& change) { return change.input == without; });
    return simulator_.fullResult(changes, history.runs.front(), columns);
  }

  /// Keeps the patterns whose rows reach the result, and notes which inputs make a difference to it.
  void choosePatterns() {
    const Rows ofNothing = simulator_.fullResult({}, histories_.probe(0, 0).runs.front(), program_.compared);
    for (std::vector<Pattern>& alternatives : findPatterns(program_, inputs_)) {
      for (Pattern& pattern : alternatives) {
        world_.patterns.push_back(std::move(pattern));
        const std::size_t index = world_.patterns.size() - 1;
        const Rows rows = probe(index, 3, program_.compared);
        if (rows != ofNothing && !multipliesKeys(index)) {
          noteInputs(index, rows);
          break;
        }
        world_.patterns.pop_back();
      }
    }
    if (world_.patterns.empty())
      throw Unsupported{"no made-up row got through its filters and joins", program_.algebra[program_.full].location};
  }

  /// If the rows of a single event share a key, they match more often than real ones would.
  bool multipliesKeys(std::size_t pattern) {
    const std::vector<PatternRow>& rows = world_.patterns[pattern].rows;
    std::set<InputId> tables;
    for (const PatternRow& row : rows)
      tables.insert(row.input);
    if (program_.key.empty() ||
        (tables.size() == rows.size() &&
         program_.algebra.rels.end() == std::ranges::find(program_.algebra.rels, Rel::Kind::SetOp, &Rel::kind)))
      return false;
    const Rows keys = program_.plan->write == Write::Merge ? probe(pattern, 1, program_.key) : Rows();
    return std::ranges::adjacent_find(keys) != keys.end();
  }

  void noteInputs(std::size_t pattern, const Rows& rows) {
    for (const PatternRow& row : world_.patterns[pattern].rows) {
      const bool isNeeded = row.drives && !row.optional;
      if (inputs_[row.input].watched && !reached_.contains(row.input) &&
          (isNeeded || probe(pattern, 3, program_.compared, row.input) != rows))
        reached_.insert(row.input);
    }
  }

  /// Over more days, for an input of which only some earlier ones are read.
  bool mattersOverWeeks(InputId input) {
    for (std::size_t pattern = 0; pattern < world_.patterns.size(); ++pattern) {
      if (std::ranges::count(world_.patterns[pattern].rows, input, &PatternRow::input) > 0 &&
          probe(pattern, 16, program_.compared, input) != probe(pattern, 16, program_.compared))
        return true;
    }
    return false;
  }

  void requireCoverage() {
    for (const InputId id : inputs_.all()) {
      if (inputs_[id].watched && !reached_.contains(id) && !mattersOverWeeks(id))
        throw Unsupported{format("no made-up row of `{}` reached the table", program_.algebra[id].table.name),
                          program_.algebra[id].location};
    }
    if (!grew_)
      throw Unsupported{"no made-up row reached the table in an incremental run",
                        program_.algebra[program_.incremental].location};
  }

  bool holdsIf(bool& reading) {
    reading = true;
    grew_ = false;
    return reading = !firstFailure(Scenario::InOrder, true) && grew_;
  }

  /// Whether the rows of one event find several partners in a lookup, and so share a key. Real ones may not.
  bool fansOut(const Failing& failing) {
    const Algebra& algebra = program_.algebra;
    const bool unnests = std::ranges::any_of(algebra.rels, &Rel::elements);
    if (program_.plan->write != Write::Merge || algebra.inputs.size() < 2 || unnests)
      return false;
    const std::vector<RowChange> all = world_.changesOf(failing.history);
    return std::ranges::any_of(all, [&](const RowChange& kept) {
      std::vector<RowChange> changes = all;
      std::erase_if(changes,
                    [&](const RowChange& other) { return inputs_[other.input].drives && other.row != kept.row; });
      const Rows keys = inputs_[kept.input].drives
                            ? simulator_.fullResult(changes, failing.history.runs.back(), program_.key)
                            : Rows();
      return std::ranges::adjacent_find(keys) != keys.end();
    });
  }

  bool pinsArrivals() const {
    return std::ranges::any_of(world_.patterns, [&](const Pattern& pattern) {
      return std::ranges::any_of(pattern.rows, [&](const PatternRow& row) {
        return row.drives && std::ranges::any_of(row.cells, [&](const auto& cell) {
                 return program_.algebra[cell.first].holdsTime() && pattern.variables[cell.second.variable].pin;
               });
      });
    });
  }

  bool hasWholePeriods() const {
    return std::ranges::any_of(inputs_.all(),
                               [&](InputId id) { return inputs_[id].watched && inputs_[id].grain >= TimeUnit::Hour; });
  }

  std::optional<Failing> firstFailure(Scenario scenario, bool thorough) {
    for (History& history : histories_.of(scenario)) {
      Playback playback = simulator_.play(history, thorough ? Comparing::EachRun : Comparing::LastRun);
      grew_ = grew_ || (playback.grew && !playback.breaks());
      if (playback.breaks())
        return Failing{std::move(history), std::move(playback)};
    }
    return std::nullopt;
  }

  /// Ties leave the choice of a row to the warehouse, and then a difference shows nothing.
  void requireDeterminism(const Failing& failing) {
    std::vector<RowChange> changes = world_.changesOf(failing.history);
    const Instant now = failing.history.runs.back();
    const Rows forwards = simulator_.fullResult(changes, now, program_.compared);
    for (RowChange& change : changes)
      change.row = changes.size() - change.row;
    if (simulator_.fullResult(changes, now, program_.compared) != forwards)
      throw Unsupported{"its full query gives other rows when the same input is stored in another order",
                        program_.algebra[program_.full].location};
  }

  ScenarioResult judge(Scenario scenario, const std::optional<Failing>& inOrder) {
    ScenarioResult result{scenario, histories_.evidenceFor(scenario)};
    const bool thorough = result.evidence.expected;
    result.evidence.expected = result.evidence.expected || !settings_.scenarios.empty();
    const bool standsIn = !settings_.scenarios.empty() && result_.scenarios.empty();
    if (inOrder && scenario != Scenario::InOrder && !standsIn)
      return result;
    std::optional<Failing> failing =
        inOrder || scenario == Scenario::InOrder ? inOrder : firstFailure(scenario, thorough);
    result.result = failing ? Result::Breaks : histories_.of(scenario).empty() ? Result::Impossible : Result::Holds;
    if (!inOrder && scenario == Scenario::Late)
      measureLateness(result, failing);
    if (!inOrder && scenario == Scenario::Outage)
      measureOutage(result, failing);
    if (failing && result.evidence.expected && result_.broken() == nullptr) {
      if (!inOrder || world_.singleEntity)
        failing = shrink(simulator_, std::move(*failing));
      requireDeterminism(*failing);
      if (fansOut(*failing))
        throw Unsupported{"a made-up row finds several partners in a join, which real ones may not",
                          program_.algebra[program_.full].location};
      result.counterexample = counterexampleOf(world_, simulator_, *failing);
      result_.assumptions = guessesBehind(world_, failing->history);
      if (result.evidence.guessed)
        result_.assumptions.push_back(result.evidence.reason);
    }
    return result;
  }

  /// Bisects for the last of `steps` that is survived, which it gives, or else `least`. `failing` is the first that is
  /// not.
  Duration survived(std::set<Duration> all, Duration least, const std::function<History(Duration)>& make,
                    std::optional<Failing>& failing) {
    const std::vector<Duration> steps(all.upper_bound(least), all.end());
    std::size_t good = 0;
    std::size_t bad = steps.size();
    // Most models survive all of them or none.
    for (std::size_t turn = 0; good < bad; ++turn) {
      const std::size_t next = turn == 0 ? bad - 1 : turn == 1 ? good : (good + bad) / 2;
      History history = make(steps[next]);
      Playback playback = simulator_.play(history, Comparing::LastRun);
      if (playback.breaks()) {
        bad = next;
        failing = Failing{std::move(history), std::move(playback)};
      } else {
        good = next + 1;
      }
    }
    return good == 0 ? least : steps[good - 1];
  }

  std::set<Duration> ladder(std::set<Duration> steps) const {
    const Duration period = world_.schedule.period;
    for (const Duration reach : world_.schedule.reaches)
      steps.insert({reach - 2 * period, reach - period, reach, reach + period});
    steps.insert({days(1), days(2), days(3), days(7), days(14), days(30)});
    steps.insert(*steps.rbegin() * 2 + days(5));
    return steps;
  }

  void measureLateness(ScenarioResult& result, std::optional<Failing>& failing) {
    const Duration declared = histories_.expectedLateness();
    std::set<Duration> steps = ladder({std::chrono::minutes(10), hours(1), hours(6), hours(12)});
    const Duration longest = *steps.rbegin();
    if (failing)
      steps.erase(steps.lower_bound(declared), steps.end());
    std::optional<Failing> first;
    const Duration most = survived(
        std::move(steps), failing ? Duration() : declared, [&](Duration lateness) { return histories_.late(lateness); },
        first);
    result.tolerates = most >= longest && !failing ? Duration::max() : most;
    if (declared == Duration::zero()) {
      result.result = (settings_.assumesWorst ? !first : most > Duration::zero()) ? Result::Holds : Result::Breaks;
      failing = result.result == Result::Breaks ? std::move(first) : std::nullopt;
    }
  }

  void measureOutage(ScenarioResult& result, std::optional<Failing>& failing) {
    const Duration period = world_.schedule.period;
    std::set<Duration> steps = ladder({2 * period, 3 * period});
    steps.erase(steps.begin(), steps.lower_bound(2 * period));
    const Duration longest = *steps.rbegin();
    const Duration most =
        survived(std::move(steps), period, [&](Duration gap) { return histories_.outage(gap); }, failing);
    result.tolerates = most == longest ? Duration::max() : most;
    result.result = most > period ? Result::Holds : Result::Breaks;
    if (result.result == Result::Holds)
      failing.reset();
  }

  std::vector<std::string> fixedLookups() const {
    std::vector<std::string> names;
    for (const InputId id : inputs_.all()) {
      if (!inputs_[id].grows && inputs_[id].updates.empty())
        names.push_back(program_.algebra[id].table.name);
    }
    return names;
  }

  void addAssumptions() {
    std::vector<std::string>& all = result_.assumptions;
    const Schedule& schedule = world_.schedule;
    all.insert(all.end(), program_.assumptions.begin(), program_.assumptions.end());
    if (!schedule.periodIsDeclared && program_.algebra[program_.incremental].uses.clock)
      all.push_back(format("runs are {} apart, since `runs_every` is not declared", time::describe(schedule.period)));
    for (const auto& [name, ends] : schedule.parameters)
      all.push_back(format("a scheduler sets `{}` to the {} of each run's interval", name, ends ? "end" : "start"));
    if (const std::vector<std::string> names = fixedLookups(); !names.empty() && result_.verdict == Verdict::Holds)
      all.push_back(format("the rows that it looks up in {} are there in time and never change", quotedList(names)));
    if (schedule.movingWindow)
      all.emplace_back("rows that have left the full query's own window may stay");
    if (world_.intervalsOverlap)
      all.emplace_back("the scheduler's intervals overlap");
    if (world_.periodsArriveComplete)
      all.emplace_back("the rows of a day, or other period, arrive together once it is over");
  }

  const Program& program_;
  const Settings& settings_;
  Schedule schedule_;
  Inputs inputs_;
  World world_;
  Histories histories_;
  Engine engine_;
  Simulator simulator_;
  Verification result_;
  std::set<InputId> reached_;
  bool grew_ = false;
};

}  // namespace

Verification tryScenarios(const Program& program, const ModelFacts& model, const Settings& settings) {
  return Trial(program, model, settings).run();
}

}  // namespace inclint::verify
