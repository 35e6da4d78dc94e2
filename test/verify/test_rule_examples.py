"""The bad example of each rule that concerns rows breaks, and its good one holds, on the page's own adapter."""

from __future__ import annotations

from pathlib import Path

import pytest
from support.pages import Files, read_page
from support.program import lint, listed_rules, verify, write_project

SPOILING = ("lost-rows", "duplicated-rows", "stale-rows", "wrong-values")
RULES = [
    rule["name"]
    for rule in listed_rules()
    if (rule["consequence"] in SPOILING and not read_page(rule["name"]).base) or rule["name"] == "non-unique-key"
]
# No declaration makes this scenario required.
OPTIONS = {"empty-table-watermark": ["--scenario", "empty-start"]}


def verdicts(rule: str, files: Files, folder: Path) -> set[str]:
    write_project(folder, files)
    return {each["verdict"] for each in verify(folder, read_page(rule).adapter, *OPTIONS.get(rule, [])).values()}


@pytest.mark.parametrize("rule", RULES)
def test_bad_example_breaks(rule: str, tmp_path: Path) -> None:
    assert "breaks" in verdicts(rule, read_page(rule).bad, tmp_path)


@pytest.mark.parametrize("rule", RULES)
def test_good_example_holds(rule: str, tmp_path: Path) -> None:
    assert verdicts(rule, read_page(rule).good, tmp_path) == {"holds"}


@pytest.mark.parametrize("rule", RULES)
def test_finding_is_reproduced(rule: str, tmp_path: Path) -> None:
    page = read_page(rule)
    write_project(tmp_path, page.bad)
    findings = lint(tmp_path, page.adapter, "--verify", "--only", rule)
    assert {finding["verification"]["result"] for finding in findings} == {"reproduced"}
