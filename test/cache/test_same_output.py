"""The cache changes no result, whatever was edited since it was filled and whatever state it is in."""

from __future__ import annotations

import json
import os
import random
import time
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from support.cases import Case, read_cases
from support.program import ENVIRONMENT, run, write_project

# `orders` follows a column through two views, so its findings depend on what is cached for them.
PROJECT = {
    "models/orders.sql": """
        {{ config(materialized='incremental', unique_key='id') }}
        select id, ts from {{ ref('cleaned') }}
        {% if is_incremental() %} where ts >= (select max(ts) from {{ this }}) {% endif %}""",
    "models/cleaned.sql": "{{ settings() }} select * from {{ ref('staged') }}",
    "models/staged.sql": """
        select {{ key() }} as id, {{ var('time', env_var('TIME', 'loaded_at')) }} as ts
        from {{ source('shop', 'raw') }}""",
    "models/unrelated.sql": "select 1 as id",
    "models/sources.yml": "sources: [{name: shop, tables: [{name: raw}]}]",
    "macros/key.sql": "{% macro key() %} order_id {% endmacro %}",
    "macros/settings.sql": "{% macro settings() %}{% endmacro %}",
}
MUTABLE = "{name: order_id, meta: {inclint: {mutable: true}}}"
EDITS = {
    "the model": {"models/orders.sql": "{{ config(materialized='incremental', unique_key='nothing') }} select 1 as id"},
    "a parent": {"models/cleaned.sql": "select uuid_string() as id, ts from {{ ref('staged') }}"},
    "a grandparent": {"models/staged.sql": "select uuid_string() as id, loaded_at as ts from raw"},
    "a grandparent's macro": {"macros/key.sql": "{% macro key() %} uuid_string() {% endmacro %}"},
    "a macro that configures": {
        "macros/settings.sql": "{% macro settings() %}{{ config(enabled=false) }}{% endmacro %}"
    },
    "a new macro": {"macros/new.sql": "{% macro env_var(name, default) %} created_at {% endmacro %}"},
    "a source": {"models/sources.yml": f"sources: [{{name: shop, tables: [{{name: raw, columns: [{MUTABLE}]}}]}}]"},
    "a source that is gone": {"models/sources.yml": "sources: []"},
    "new properties": {"models/new.yml": "models: [{name: cleaned, config: {enabled: false}}]"},
    "properties that disable a grandparent": {"models/new.yml": "models: [{name: staged, config: {enabled: false}}]"},
    "broken properties": {"models/new.yml": "models: [{name: orders"},
    "the project's variables": {"dbt_project.yml": "name: case\nvars: {time: created_at}"},
    "a new cycle": {"models/staged.sql": "select * from {{ ref('orders') }}"},
}
SCOPES = [[], ["models/orders.sql"], ["macros/key.sql"]]


def settle() -> None:
    """The cache distrusts a file that has only just changed."""
    time.sleep(0.05)


def report(project: Path, scope: list[str], *options: str) -> str:
    paths = [project / path for path in scope]
    return run("lint", "--project-dir", project, "--adapter", "snowflake", "--format", "json", *options, *paths)


def reports(project: Path, *options: str) -> list[str]:
    return [report(project, scope, *options) for scope in SCOPES]


def edit(project: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (project / name).write_text(text, encoding="utf-8")
    settle()


@pytest.fixture
def project(tmp_path: Path) -> Path:
    write_project(tmp_path, PROJECT)
    settle()
    reports(tmp_path)
    return tmp_path


def entries(project: Path) -> Path:
    return project / ".inclint_cache" / "entries"


def test_nothing_is_stored_when_nothing_changed(project: Path) -> None:
    before = entries(project).read_bytes()
    assert reports(project) == reports(project, "--no-cache")
    assert entries(project).read_bytes() == before


@pytest.mark.parametrize("name", EDITS)
def test_edit_is_noticed(name: str, project: Path) -> None:
    before = report(project, [])
    edit(project, EDITS[name])
    expected = reports(project, "--no-cache")
    assert expected[0] != before, "the edit changes no result"
    assert reports(project) == expected
    assert reports(project) == expected


def test_variables_and_environment_are_noticed(project: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    before = reports(project)
    options = ["--vars", "time: created_at"]
    assert before != reports(project, *options) == reports(project, *options, "--no-cache")
    assert reports(project) == before
    monkeypatch.setitem(ENVIRONMENT, "TIME", "created_at")
    assert before != reports(project) == reports(project, "--no-cache")


def test_variables_and_environment_are_noticed_in_properties(project: Path, monkeypatch: pytest.MonkeyPatch) -> None:
    column = MUTABLE.replace("order_id", "\"{{ var('mutable', env_var('MUTABLE', 'other')) }}\"")
    edit(project, {"models/sources.yml": f"sources: [{{name: shop, tables: [{{name: raw, columns: [{column}]}}]}}]"})
    before = reports(project)
    options = ["--vars", "mutable: order_id"]
    assert before != reports(project, *options) == reports(project, *options, "--no-cache")
    assert reports(project) == before
    monkeypatch.setitem(ENVIRONMENT, "MUTABLE", "order_id")
    assert before != reports(project) == reports(project, "--no-cache")


def test_cache_that_is_cut_short_or_damaged_is_mended(project: Path) -> None:
    """A kill while a run appends leaves the file cut short."""
    edit(project, {"models/unrelated.sql": "select 2 as id"})
    expected = report(project, SCOPES[1])
    whole = entries(project).read_bytes()
    chance = random.Random(0)
    for _ in range(10):
        at = chance.randrange(len(whole))
        for damaged in (whole[:at], whole[:at] + bytes([whole[at] ^ 0x10]) + whole[at + 1 :]):
            entries(project).write_bytes(damaged)
            assert report(project, SCOPES[1]) == expected
            assert report(project, SCOPES[1]) == expected


def differs_when_cached(case: Case, folder: Path) -> bool:
    variables = json.dumps(case.get("vars", {}), default=str)
    command = ["lint", "--project-dir", str(folder), "--adapter", case["adapter"], "--vars", variables, "--advice"]
    return run(*command) != run(*command)


def test_labelled_cases_read_back_the_same(tmp_path: Path) -> None:
    cases = {name: case for name, case in read_cases().items() if len(case["files"]) > 1}
    for name, case in cases.items():
        write_project(tmp_path / name, case["files"])
    settle()
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        differs = {name: pool.submit(differs_when_cached, case, tmp_path / name) for name, case in cases.items()}
    assert differs
    assert [name for name, result in differs.items() if result.result()] == []
