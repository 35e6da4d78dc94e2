"""inclint's statements and real dbt build the same tables from the same data, on DuckDB and on PostgreSQL.

One project is run three times by each, into two schemas of one database. Rows arrive late and change in between.
"""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime, timedelta, timezone
from pathlib import Path
from typing import Any

import duckdb
import psycopg2
import pytest
from support.compiled import run_compiled
from support.postgres import HOST, USER, postgres_server
from support.program import write_project

SCHEMAS = ("by_dbt", "by_inclint")
TODAY = datetime.now(timezone.utc).date()

CHANGED = """select * from {{ source('raw', 'orders') }}
{% if is_incremental() %} where loaded_in > (select max(loaded_in) from {{ this }}) {% endif %}"""
BATCHED = (
    f"incremental_strategy='microbatch', event_time='placed_at', batch_size='day', begin='{TODAY - timedelta(9)}',"
    "lookback=3, unique_key=('id' if target.type == 'postgres' else none)"
)
WIDENING = """select id, amount, loaded_in, {{ 'shop' if var('run') == 1 else 'placed_at' }}
from {{ source('raw', 'orders') }} where loaded_in = {{ var('run') }}"""
RECENT = f"placed_at >= date '{TODAY - timedelta(4)}'"

# The settings and the query of each incremental model.
INCREMENTAL = {
    "append": ("incremental_strategy='append'", CHANGED),
    "by_default": ("unique_key='id'", CHANGED),
    "merge": ("incremental_strategy='merge', unique_key='id'", CHANGED),
    "merge_keyless": ("incremental_strategy='merge'", CHANGED),
    "merge_nullable_key": ("incremental_strategy='merge', unique_key=['id', 'shop']", CHANGED),
    "merge_some_columns": (
        "incremental_strategy='merge', unique_key='id', merge_update_columns=['loaded_in']",
        CHANGED,
    ),
    "merge_excluding": ("incremental_strategy='merge', unique_key='id', merge_exclude_columns=['AMOUNT']", CHANGED),
    "merge_recent": (
        f"incremental_strategy='merge', unique_key='id', incremental_predicates=[\"DBT_INTERNAL_DEST.{RECENT}\"]",
        CHANGED,
    ),
    "delete_insert": ("incremental_strategy='delete+insert', unique_key=['id']", CHANGED),
    "delete_insert_groups": ("incremental_strategy='delete+insert', unique_key='shop'", CHANGED),
    "delete_insert_recent": (
        f"incremental_strategy='delete+insert', unique_key='id', incremental_predicates=[\"{RECENT}\"]",
        CHANGED,
    ),
    "microbatch": (BATCHED, "select * from {{ ref('paid') }}"),
    "custom": ("incremental_strategy='first_seen', unique_key='id'", CHANGED),
    "hooked": ("unique_key='id', post_hook='delete from {{ this }} where amount > 500'", CHANGED),
    "rebuilt": ("unique_key='id', full_refresh=true", CHANGED),
    "columns_appended": ("unique_key='id', on_schema_change='append_new_columns'", WIDENING),
    "columns_synced": ("unique_key='id', on_schema_change='sync_all_columns'", WIDENING),
}
OTHERS = {
    "totals": "{{ config(materialized='table') }} select shop, sum(amount) as total from {{ ref('merge') }} group by 1",
    "texts": "select id, 'two\n\n    lines ' as literal from {{ source('raw', 'orders') }}",
}
MODELS = [*INCREMENTAL, *OTHERS]

FILES = {
    "dbt_project.yml": "name: shop\nprofile: shop\n",
    "models/sources.yml": "sources: [{name: raw, tables: [{name: orders}]}]\n",
    "models/paid.sql": "{{ config(materialized='ephemeral', event_time='placed_at') }}"
    "select * from {{ source('raw', 'orders') }} where amount > 0",
    "macros/first_seen.sql": """{% macro get_incremental_first_seen_sql(run) %}
        {% set columns = get_quoted_csv(run.dest_columns | map(attribute='name')) %}
        insert into {{ run.target_relation }} ({{ columns }}) select {{ columns }} from {{ run.temp_relation }}
        where {{ run.unique_key }} not in (select {{ run.unique_key }} from {{ run.target_relation }})
    {% endmacro %}""",
    **{f"models/{name}.sql": query for name, query in OTHERS.items()},
    **{
        f"models/{name}.sql": f"{{{{ config(materialized='incremental', {settings}) }}}}\n{query}"
        for name, (settings, query) in INCREMENTAL.items()
    },
}

# Before each run, the orders that arrive or change: id, shop, amount, age in days. No age is near the lookback, so the
# result is the same if midnight passes during the test.
ARRIVALS: list[list[tuple[int, str | None, int, int]]] = [
    [(1, "north", 10, 7), (2, "north", 20, 2), (3, "south", 30, 1), (4, None, 40, 1)],
    [(1, "north", 11, 7), (4, None, 41, 1), (5, "south", 50, 6), (6, "east", 600, 0)],
    [(2, "south", 0, 2), (3, "south", 31, 0), (5, "south", 51, 6), (7, "east", 70, 2)],
]

Table = tuple[list[str], Counter[tuple[Any, ...]]]
# For each run, each schema's tables by name.
History = list[dict[str, dict[str, Table]]]


@dataclass
class Database:
    profile: dict[str, Any]
    connect: Callable[[], Any]

    def ask(self, sql: str) -> list[tuple[Any, ...]]:
        with closing(self.connect()) as connection:
            cursor = connection.cursor()
            cursor.execute(sql)
            rows: list[tuple[Any, ...]] = cursor.fetchall() if cursor.description else []
            connection.commit()
            return rows

    def columns(self, schema: str, table: str) -> list[tuple[Any, ...]]:
        return self.ask(
            "select column_name, data_type from information_schema.columns "
            f"where table_schema = '{schema}' and table_name = '{table}' order by ordinal_position"
        )

    def table(self, schema: str, name: str) -> Table:
        columns = [" ".join(column) for column in self.columns(schema, name)]
        return columns, Counter(self.ask(f'select * from {schema}."{name}"'))

    def catalog_entry(self, schema: str, table: str) -> dict[str, Any]:
        columns = enumerate(self.columns(schema, table), 1)
        return {"columns": {name: {"name": name, "type": kind, "index": index} for index, (name, kind) in columns}}


def _load(database: Database, run: int) -> None:
    for key, shop, amount, age in ARRIVALS[run - 1]:
        values = f"{key}, {repr(shop) if shop else 'null'}, {amount}, '{TODAY - timedelta(age)} 09:00', {run}"
        database.ask(f"delete from raw.orders where id = {key}; insert into raw.orders values ({values})")


def _run_dbt(project: Path, options: list[str]) -> None:
    command = [sys.executable, "-m", "dbt.cli.main", "run", "--no-version-check", "--target", "by_dbt", *options]
    environment = {**os.environ, "DO_NOT_TRACK": "1"}
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def _run_inclint(database: Database, project: Path, run: int, options: list[str]) -> None:
    catalog = {
        "sources": {"source.shop.raw.orders": database.catalog_entry("raw", "orders")},
        "nodes": {f"model.shop.{name}": database.catalog_entry("by_inclint", name) for name in INCREMENTAL if run > 1},
    }
    (project / "catalog.json").write_text(json.dumps(catalog))
    first = ["--first-run"] if run == 1 else []
    run_compiled(
        database.connect, project, "--target", "by_inclint", "--catalog", project / "catalog.json", *first, *options
    )


def _replay(database: Database, project: Path) -> History:
    outputs = {schema: {**database.profile, "schema": schema} for schema in SCHEMAS}
    write_project(project, {**FILES, "profiles.yml": json.dumps({"shop": {"target": "by_dbt", "outputs": outputs}})})
    database.ask(
        "create schema raw; create schema by_inclint;"
        "create table raw.orders (id int, shop text, amount int, placed_at timestamp, loaded_in int)"
    )
    history = []
    for run in (1, 2, 3):
        _load(database, run)
        options = ["--profiles-dir", str(project), "--vars", f"run: {run}"]
        _run_dbt(project, options)
        _run_inclint(database, project, run, options)
        history.append({schema: {name: database.table(schema, name) for name in MODELS} for schema in SCHEMAS})
    return history


@pytest.fixture(scope="module", params=["duckdb", "postgres"])
def history(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Iterator[History]:
    project = tmp_path_factory.mktemp(request.param)
    if request.param == "duckdb":
        path = str(project / "shop.duckdb")
        yield _replay(Database({"type": "duckdb", "path": path}, lambda: duckdb.connect(path)), project)
        return
    with postgres_server() as port:
        login: dict[str, Any] = {"host": HOST, "port": port, "user": USER, "password": "", "dbname": "postgres"}
        yield _replay(Database({"type": "postgres", **login}, lambda: psycopg2.connect(**login)), project)


@pytest.mark.parametrize("model", MODELS)
def test_tables_are_equal_after_each_run(history: History, model: str) -> None:
    for run, schemas in enumerate(history, 1):
        assert schemas["by_inclint"][model] == schemas["by_dbt"][model], f"after run {run}"


@pytest.mark.parametrize("model", MODELS)
def test_each_run_changes_the_table(history: History, model: str) -> None:
    """Otherwise equal tables would say nothing about the incremental statements."""
    first, second, third = (schemas["by_dbt"][model] for schemas in history)
    assert first[1]
    assert first != second != third
