"""Each rule has a page whose examples behave as it says, cases of both kinds, and a line in the index."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

import pytest
from support.cases import read_cases
from support.pages import Files, Page, documented_rules, read_page
from support.program import ROOT, Finding, lint, listed_rules, run, write_project

REGISTRY = (ROOT / "analysis" / "lint" / "Rules.def").read_text(encoding="utf-8")
INDEX = (ROOT / "docs" / "rules.md").read_text(encoding="utf-8")


def commit(folder: Path, files: Files) -> None:
    write_project(folder, files)
    git = ["git", "-C", str(folder), "-c", "user.name=test", "-c", "user.email=test@example.com"]
    for arguments in (["init", "-q"], ["add", "-A"], ["commit", "-q", "--no-gpg-sign", "--no-verify", "-m", "base"]):
        subprocess.run([*git, *arguments], check=True)


def lint_example(page: Page, files: Files, folder: Path, encoding: str = "utf-8") -> list[Finding]:
    if page.base:
        commit(folder, page.base)
    write_project(folder, files, encoding)
    options = ["--base", "HEAD"] if page.base else ["--verify"] if page.rule == "differs-from-full-refresh" else []
    return lint(folder, page.adapter, *options)


@pytest.mark.parametrize("rule", documented_rules())
def test_bad_example_fires(rule: str, tmp_path: Path) -> None:
    page = read_page(rule)
    encoding = "latin-1" if rule == "unreadable-file" else "utf-8"
    assert rule in [finding["rule"] for finding in lint_example(page, page.bad, tmp_path, encoding)]


@pytest.mark.parametrize("rule", documented_rules())
def test_good_example_passes_the_gate(rule: str, tmp_path: Path) -> None:
    page = read_page(rule)
    findings = lint_example(page, page.good, tmp_path)
    assert [(f["rule"], f["message"]) for f in findings if f["rule"] == rule or f["severity"] != "advice"] == []


def test_each_rule_prints_its_page() -> None:
    assert sorted(rule["name"] for rule in listed_rules()) == documented_rules()
    for rule in documented_rules():
        assert "When to ignore it" in run("rules", rule)


def test_each_rule_has_a_firing_and_a_silent_case() -> None:
    cases = read_cases().values()
    rules = set(re.findall(r'^RULE\(\w+, "([\w-]+)"', REGISTRY, re.MULTILINE))
    firing = {entry["rule"] for case in cases for entry in case.get("fires", [])}
    silent = {rule for case in cases if case.get("silent") != "all" for rule in case.get("silent", [])}
    assert rules
    assert rules - firing == set()
    assert rules - silent == set()
    assert (firing | silent) - set(documented_rules()) == set()


def test_index_lists_each_rule() -> None:
    rows = re.findall(r"^\| \[([\w-]+)\]\(\.\./analysis/rules/\w+/(\w+)\.md\) \| (\w+) \| (.*) \|$", INDEX, re.M)
    assert sorted(rows) == sorted(
        (rule["name"], rule["name"].title().replace("-", ""), rule["severity"], rule["summary"])
        for rule in listed_rules()
    )


def test_index_lists_what_each_rule_supersedes() -> None:
    entries = re.findall(r'^SUPERSEDES\("([\w-]+)", (\w+),([^)]*)\)', REGISTRY, re.MULTILINE)
    rows = re.findall(r"^\| `([\w-]+)` \| same (model|cause) \| (.*) \|$", INDEX, re.MULTILINE)
    assert entries
    assert {(rule, f"Same{scope.title()}", other) for rule, scope, rest in rows for other in rest.split(", ")} == {
        (rule, scope, f"`{other}`") for rule, scope, rest in entries for other in re.findall(r'"([\w-]+)"', rest)
    }
