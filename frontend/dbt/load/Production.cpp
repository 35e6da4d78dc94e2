#include "frontend/dbt/load/Production.h"

#include <algorithm>
#include <array>
#include <cctype>
#include <set>
#include <tuple>
#include <utility>

#include "frontend/basic/Strings.h"

namespace inclint::dbt {
namespace {

constexpr std::array<std::string_view, 4> kProductionWords = {"prod", "production", "prd", "live"};
/// One of these outweighs a word for production, as in `pre_prod` and `prod_ci`.
constexpr std::array<std::string_view, 19> kDevelopmentWords = {
    "dev",     "develop", "development", "local", "ci",  "pr",  "test",    "testing", "qa",  "uat",
    "sandbox", "stage",   "staging",     "stg",   "pre", "non", "preprod", "nonprod", "demo"};

std::vector<std::string> wordsOf(const std::string& name) {
  std::string spaced = lower(name);
  std::ranges::replace_if(spaced, [](unsigned char byte) { return std::isalpha(byte) == 0; }, ' ');
  return split(spaced, ' ');
}

bool namesDevelopment(const std::string& name) {
  return std::ranges::any_of(wordsOf(name),
                             [](const std::string& word) { return std::ranges::count(kDevelopmentWords, word) > 0; });
}

bool namesProduction(const std::string& name) {
  return std::ranges::any_of(wordsOf(name), isWordForProduction) && !namesDevelopment(name);
}

bool isTested(const std::string& name, const TargetTests& tests) {
  return tests.names.contains(name) || std::ranges::any_of(tests.fragments, [&](const std::string& fragment) {
           return name.find(fragment) != std::string::npos;
         });
}

bool isInProfile(const std::string& name, const Target& target) {
  return std::ranges::count(target.inProfile, name) > 0;
}

std::set<std::string> allNames(const Target& target, const TargetTests& tests) {
  std::set<std::string> names = tests.names;
  names.insert(tests.fragments.begin(), tests.fragments.end());
  names.insert(target.inProfile.begin(), target.inProfile.end());
  return names;
}

Target renamed(Target target, std::string name) {
  target.source = isInProfile(name, target) ? Target::Source::Profile : Target::Source::Templates;
  target.name = std::move(name);
  return target;
}

}  // namespace

bool isWordForProduction(std::string_view word) {
  return std::ranges::count(kProductionWords, lower(word)) > 0;
}

Target productionTarget(Target usual, const TargetTests& tests) {
  std::vector<std::string> named;
  std::vector<std::string> neutral;
  for (const std::string& name : allNames(usual, tests)) {
    if (!namesDevelopment(name))
      (namesProduction(name) ? named : neutral).push_back(name);
  }
  // A profile may be one developer's own, so the name that the templates test counts for more.
  const auto evidence = [&](const std::string& name) {
    return std::tuple(isTested(name, tests), isInProfile(name, usual), name == usual.name, isWordForProduction(name));
  };
  if (!named.empty()) {
    std::string best = std::ranges::max(named, {}, evidence);
    return renamed(std::move(usual), std::move(best));
  }
  // Templates that single out only development treat every other name alike, so any stands for production.
  const bool singlesOutDevelopment = neutral.empty() && !(tests.names.empty() && tests.fragments.empty());
  if (singlesOutDevelopment && !tests.usedOtherwise)
    return renamed(std::move(usual), "prod");
  if (neutral.size() == 1 && isInProfile(neutral.front(), usual) && namesDevelopment(usual.name))
    return renamed(std::move(usual), neutral.front());
  return usual;
}

std::vector<std::string> targetsOtherThan(const Target& given, const TargetTests& tests) {
  const std::set<std::string> names = allNames(given, tests);
  if (names.contains(given.name) || isTested(given.name, tests) ||
      (namesProduction(given.name) && std::ranges::all_of(names, namesDevelopment)))
    return {};
  return {names.begin(), names.end()};
}

}  // namespace inclint::dbt
