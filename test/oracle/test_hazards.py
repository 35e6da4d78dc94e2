"""Executes the compiled statements of each page's examples on DuckDB, and looks at the tables that they leave."""

from __future__ import annotations

import json
from collections import Counter
from pathlib import Path
from typing import Any

import duckdb
import pytest
from scenarios import SCENARIOS, SOURCES, Scenario
from support.compiled import run_compiled
from support.pages import Files, documented_rules, read_page
from support.program import listed_rules, write_project


def catalog_of(database: duckdb.DuckDBPyConnection) -> dict[str, Any]:
    """What `dbt docs generate` would find."""
    catalog: dict[str, Any] = {"nodes": {}, "sources": {}}
    columns = (
        "select table_schema, table_name, column_name, data_type, ordinal_position from information_schema.columns"
    )
    for schema, table, name, data_type, index in database.sql(columns).fetchall():
        section, prefix = ("sources", "source.case.raw") if schema == "raw" else ("nodes", "model.case")
        entry = catalog[section].setdefault(f"{prefix}.{table}", {"columns": {}})
        entry["columns"][name] = {"name": name, "type": data_type, "index": index}
    return catalog


def play(scenario: Scenario, files: Files, project: Path) -> Counter[tuple[Any, ...]]:
    write_project(project, files)
    catalog = project / "catalog.json"
    with duckdb.connect() as database:
        database.execute("set global TimeZone = 'UTC'")
        database.execute(SOURCES)
        for number, run in enumerate(scenario.runs):
            for change in run.changes:
                database.execute(change)
            # Macros of these names hide the built-in functions, which sets the database's clock.
            database.execute(f"create or replace macro now() as timestamp '{run.now}'")
            database.execute(f"create or replace macro current_date() as cast(timestamp '{run.now}' as date)")
            catalog.write_text(json.dumps(catalog_of(database)), encoding="utf-8")
            target = ["--adapter", "duckdb", "--database", "memory", "--schema", "main", "--catalog", str(catalog)]
            first = ["--first-run"] if number == 0 else []
            run_compiled(database.cursor, project, *target, "--now", run.now, *first, *run.flags)
        return Counter(database.sql(scenario.query).fetchall())


@pytest.mark.parametrize("rule", SCENARIOS)
def test_bad_example_leaves_a_wrong_table(rule: str, tmp_path: Path) -> None:
    scenario = SCENARIOS[rule]
    assert play(scenario, read_page(rule).bad, tmp_path) == Counter(scenario.wrong) != Counter(scenario.right)


@pytest.mark.parametrize("rule", SCENARIOS)
def test_good_example_leaves_the_right_table(rule: str, tmp_path: Path) -> None:
    scenario = SCENARIOS[rule]
    assert play(scenario, read_page(rule).good, tmp_path) == Counter(scenario.right)


def test_each_hazard_on_duckdb_has_a_scenario() -> None:
    spoiling = ("lost-rows", "duplicated-rows", "stale-rows", "wrong-values")
    hazards = {rule["name"] for rule in listed_rules() if rule["consequence"] in spoiling}
    pages = map(read_page, documented_rules())
    assert hazards
    assert {page.rule for page in pages if page.adapter == "duckdb" and not page.base} & hazards <= set(SCENARIOS)
