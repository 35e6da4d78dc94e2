"""Lints each labelled case."""

from __future__ import annotations

import json
import os
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

import pytest
from support.cases import Case, read_cases
from support.program import Finding, lint, write_project

CASES = read_cases()

Results = dict[str, Future[list[Finding]]]


def findings_of(case: Case, folder: Path) -> list[Finding]:
    write_project(folder, case["files"])
    return lint(folder, case["adapter"], "--vars", json.dumps(case.get("vars", {}), default=str))


@pytest.fixture(scope="module")
def results(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[Results]:
    """Lints all the selected cases side by side."""
    selected = {item.name for item in request.session.items}
    root = tmp_path_factory.mktemp("cases")
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        yield {
            name: pool.submit(findings_of, case, root / name)
            for name, case in CASES.items()
            if f"test_case[{name}]" in selected
        }


@pytest.mark.parametrize("name", CASES)
def test_case(name: str, results: Results) -> None:
    case = CASES[name]
    findings = results[name].result()
    wanted = {(entry["rule"], entry["model"]) for entry in case.get("fires", [])}
    silent = case.get("silent", [])
    assert wanted or silent, "the case asserts nothing"

    missed = wanted - {(finding["rule"], finding["model"]) for finding in findings}
    assert not missed, case["why"]
    alarms = [
        f"{finding['rule']}: {finding['message']}"
        for finding in findings
        if (finding["severity"] != "advice" if silent == "all" else finding["rule"] in silent)
    ]
    assert not alarms, case["why"]
