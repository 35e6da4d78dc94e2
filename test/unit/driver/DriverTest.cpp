#include <gtest/gtest.h>

#include <cstddef>
#include <filesystem>
#include <string>
#include <thread>
#include <utility>
#include <vector>

#include "frontend/basic/FileSystem.h"
#include "tools/driver/changes/CheckedFixes.h"
#include "tools/driver/findings/BaselineFile.h"
#include "tools/driver/projects/FirstSettings.h"
#include "tools/driver/runs/CompileRun.h"
#include "tools/driver/runs/LintReport.h"
#include "tools/host/Failure.h"
#include "tools/host/Files.h"

namespace inclint::cli {
namespace {

using Rules = std::vector<std::string>;

constexpr const char* kAppendsAll =
    "{{ config(materialized='incremental', incremental_strategy='append') }} select id from raw.t";

/// A project on disk, in a folder of its own. Whatever a test calls must print nothing.
class Driver : public testing::Test {
 protected:
  void SetUp() override {
    const testing::UnitTest& tests = *testing::UnitTest::GetInstance();
    folder = joinPath(testing::TempDir(),
                      "inclint-" + std::to_string(tests.start_timestamp()) + "-" + tests.current_test_info()->name());
    write("dbt_project.yml", "name: shop\n");
    write("models/orders.sql", kAppendsAll);
    options.project.projectDir = folder;
    options.project.adapter = Adapter::Snowflake;
    testing::internal::CaptureStdout();
    testing::internal::CaptureStderr();
  }

  void TearDown() override {
    const std::string printed = testing::internal::GetCapturedStdout() + testing::internal::GetCapturedStderr();
    EXPECT_EQ(printed, "");
    std::filesystem::remove_all(folder);
  }

  void write(const std::string& name, const std::string& text) const { writeAtomically(joinPath(folder, name), text); }

  std::vector<ProjectSite> sites() const { return findProjects(folder, {}, Scope::Affected); }
  LintRun lint() const { return lintProjects(sites(), options, nullptr); }

  static Rules gating(LintRun run) {
    Rules rules;
    for (const report::Diagnostic& diagnostic : reportOf(std::move(run)).diagnostics) {
      if (diagnostic.severity != Severity::Advice)
        rules.push_back(diagnostic.rule);
    }
    return rules;
  }

  std::string folder;
  LintOptions options;
};

TEST_F(Driver, ReturnsFindingsAndModels) {
  const report::Report report = reportOf(lint());
  ASSERT_EQ(report.diagnostics.size(), 1U);
  EXPECT_EQ(report.diagnostics[0].rule, "missing-incremental-filter");
  EXPECT_EQ(report.diagnostics[0].primary.place.begin.line, 1U);
  ASSERT_EQ(report.models.size(), 1U);
  EXPECT_EQ(report.models[0].status, ModelStatus::Analyzed);
  EXPECT_TRUE(failsGate(report, options));
  options.failOn.reset();
  EXPECT_FALSE(failsGate(report, options));
}

TEST_F(Driver, EachCallSeesTheFilesAsTheyAreAndLeavesEarlierResultsWhole) {
  LintRun before = lint();
  write("models/orders.sql", "select id from raw.t");
  EXPECT_EQ(gating(lint()), Rules());
  EXPECT_EQ(before.lastProject->project().name(), "shop");
  before.lastProject.reset();
  EXPECT_EQ(gating(std::move(before)), Rules{"missing-incremental-filter"});
}

TEST_F(Driver, CallsCanRunSideBySide) {
  Rules other;
  std::thread thread([&] { other = gating(lint()); });
  EXPECT_EQ(gating(lint()), Rules{"missing-incremental-filter"});
  thread.join();
  EXPECT_EQ(other, Rules{"missing-incremental-filter"});
}

TEST_F(Driver, CountsProgressFromNoneToAll) {
  using Counts = std::vector<std::pair<std::size_t, std::size_t>>;
  write("models/a.sql", "select 1 as id");
  write("models/b.sql", "select 2 as id");
  Counts heard;
  options.project.threads = 2;
  options.project.onProgress = [&](std::size_t done, std::size_t total) { heard.emplace_back(done, total); };
  const Counts expected = {{0, 3}, {1, 3}, {2, 3}, {3, 3}};
  lint();
  EXPECT_EQ(std::exchange(heard, {}), expected);
  compileProjects({.project = options.project});
  EXPECT_EQ(heard, expected);
}

TEST_F(Driver, WrongUsageThrowsAndTheNextCallWorks) {
  options.project.select = {"order"};
  EXPECT_THROW(lint(), Failure);
  options.project.select = {"orders"};
  EXPECT_EQ(gating(lint()), Rules{"missing-incremental-filter"});
}

TEST_F(Driver, ABaselineAcceptsWhatWasSavedAndThenGoesStale) {
  const std::string path = joinPath(folder, "known.json");
  write("known.json", "{");
  LintRun first = lint();
  const SavedBaseline saved = saveBaseline(path, first.projects, options);
  EXPECT_EQ(saved.findings, 1U);
  EXPECT_NE(saved.replacedBecause.find("is not a valid baseline"), std::string::npos);

  options.baseline = path;
  EXPECT_EQ(lint().accepted, 1U);
  EXPECT_EQ(gating(lint()), Rules());
  write("models/orders.sql", "select id from raw.t");
  EXPECT_EQ(lint().stale.at(path).size(), 1U);
}

TEST_F(Driver, FixesStayInMemoryUntilTheyAreWritten) {
  write("models/orders.sql", "{{ config(materialized='incremental', uniquekey='id') }} select id from raw.t");
  const CheckedFixes fixed = checkFixes(sites(), options, lint().projects);
  EXPECT_EQ(fixed.mended, 1U);
  EXPECT_EQ(gating(lintProjects(sites(), options, &fixed.files)), Rules());
  EXPECT_NE(gating(lint()), Rules());
  fixed.files.write();
  EXPECT_EQ(gating(lint()), Rules());
}

TEST_F(Driver, CompileReturnsScriptsAndFaults) {
  write("models/broken.yml", "models: [\n");
  const CompileRun run = compileProjects({.project = options.project});
  ASSERT_EQ(run.models.size(), 1U);
  EXPECT_NE(codegen::printScript("orders", run.models[0].script).find("insert into"), std::string::npos);
  ASSERT_EQ(run.faults.size(), 1U);
  EXPECT_NE(run.faults[0].find("models/broken.yml:"), std::string::npos);
}

TEST_F(Driver, SettingsAreWrittenOnce) {
  EXPECT_EQ(writeFirstSettings(options.project).outcome, FirstSettings::Outcome::Written);
  EXPECT_EQ(writeFirstSettings(options.project).outcome, FirstSettings::Outcome::Left);
  EXPECT_EQ(loadSettings(folder).adapter, Adapter::Snowflake);
}

}  // namespace
}  // namespace inclint::cli
