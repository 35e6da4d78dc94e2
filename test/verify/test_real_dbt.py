"""Real dbt, fed the rows of a counterexample run by run, leaves the same wrong table."""

from __future__ import annotations

import os
import subprocess
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import duckdb
import psycopg2
import pytest
import yaml
from models import after, declares, model, outcome, scenario, sources
from support.postgres import HOST, USER, postgres_server
from support.program import verify, write_project

Rows = list[tuple[Any, ...]]
Ask = Callable[..., Rows]

COLUMNS = "id bigint, customer_id bigint, amount double precision, ordered_at timestamp, updated_at timestamp"
ROWS = "select id, amount, ordered_at from SOURCE"
DAILY = "select cast(ordered_at as date) as day, sum(amount) as total, max(ordered_at) as ordered_at from SOURCE"
RANKED = "select id, row_number() over (partition by customer_id order by ordered_at, id) as n, ordered_at from SOURCE"
NEWEST = "(select max(ordered_at) from {{ this }})"
DELETE = f"delete from {{{{ this }}}} where ordered_at >= {NEWEST} - interval '2 days'"
HOOK = f"{{% if is_incremental() %}} {DELETE} {{% endif %}}"
ASKED = (
    "{% set last = run_query('select max(ordered_at) from ' ~ this).columns[0][0] %} where ordered_at >= '{{ last }}'"
)
# Each reads a table of its own name. None reads the clock, which cannot be set in a real run.
MODELS = {
    "overlap": model("incremental_strategy='append'", ROWS, after("ordered_at", ">=")),
    "cut_day": model("unique_key='day'", DAILY, after("ordered_at"), "group by 1"),
    "cut_window": model("unique_key='id', incremental_strategy='merge'", RANKED, after("ordered_at")),
    "late": model("unique_key='id'", ROWS, after("ordered_at", ">=", "- interval '1 day'")),
    "updated": model("incremental_strategy='append'", "select id, amount, updated_at from SOURCE", after("updated_at")),
    "deleted": model("unique_key='id'", ROWS, after("ordered_at")),
    "hooked": model(f'pre_hook="{HOOK}"', ROWS, after("ordered_at", ">=")),
    "asked": model("incremental_strategy='append'", ROWS, ASKED),
}
DECLARED = {"late": declares(lateness="2 days"), "deleted": declares(deletes=True)}


@pytest.fixture(params=["duckdb", "postgres"])
def warehouse(request: pytest.FixtureRequest, tmp_path: Path) -> Iterator[tuple[dict[str, Any], Ask]]:
    def ask_duckdb(sql: str, *values: object) -> Rows:
        with closing(duckdb.connect(tmp_path / "case.duckdb")) as connection:
            return connection.execute(sql.replace("%s", "?"), values).fetchall()

    def ask_postgres(sql: str, *values: object) -> Rows:
        connection = psycopg2.connect(host=HOST, port=port, user=USER, dbname="postgres")
        with closing(connection), connection, connection.cursor() as cursor:
            cursor.execute(sql, values)
            return cursor.fetchall() if cursor.description else []

    if request.param == "duckdb":
        yield {"type": "duckdb", "path": "case.duckdb", "schema": "built"}, ask_duckdb
        return
    with postgres_server() as port:
        login = {"host": HOST, "port": port, "user": USER, "password": "", "dbname": "postgres"}
        yield {"type": "postgres", "schema": "built", **login}, ask_postgres


def dbt_run(project: Path, *options: str) -> None:
    command = [sys.executable, "-m", "dbt.cli.main", "run", "--no-version-check", *options]
    environment = {**os.environ, "DO_NOT_TRACK": "1", "DBT_PROFILES_DIR": str(project)}
    done = subprocess.run(command, cwd=project, env=environment, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stdout + done.stderr


def load(ask: Ask, name: str, table: dict[str, Any]) -> None:
    for row in table["rows"]:
        values = dict(zip(table["columns"], row["values"], strict=True))
        if row["note"] in ("updated", "deleted"):
            ask(f"delete from raw.{name} where id = %s", values["id"])
        if row["note"] != "deleted":
            ask(
                f"insert into raw.{name} ({', '.join(values)}) values ({', '.join(['%s'] * len(values))})",
                *values.values(),
            )


def comparable(rows: Rows) -> Counter[tuple[str, ...]]:
    return Counter(tuple(str(cell).removesuffix(".0").removesuffix(" 00:00:00") for cell in row) for row in rows)


def test_dbt_leaves_the_same_wrong_rows(warehouse: tuple[dict[str, Any], Ask], tmp_path: Path) -> None:
    output, ask = warehouse
    files = {
        f"models/{name}.sql": sql.replace("SOURCE", f"{{{{ source('raw', '{name}') }}}}")
        for name, sql in MODELS.items()
    }
    files["models/sources.yml"] = sources(**{name: DECLARED.get(name, {}) for name in MODELS})
    files["dbt_project.yml"] = "name: shop\nprofile: shop\n"
    files["profiles.yml"] = yaml.safe_dump({"shop": {"target": "t", "outputs": {"t": output}}})
    write_project(tmp_path, files)
    results = verify(tmp_path, output["type"])
    assert {name: result["verdict"] for name, result in results.items()} == dict.fromkeys(MODELS, "breaks")
    examples = {name: scenario(result, outcome(result))["counterexample"] for name, result in results.items()}

    ask("create schema raw")
    for name in MODELS:
        ask(f"create table raw.{name} ({COLUMNS})")
    for number in range(max(len(example["runs"]) for example in examples.values())):
        running = [name for name, example in examples.items() if number < len(example["runs"])]
        for name in running:
            for table in examples[name]["runs"][number]["inputs"]:
                load(ask, name, table)
        dbt_run(tmp_path, "--select", *running)

    def tables() -> dict[str, Counter[tuple[str, ...]]]:
        return {
            name: comparable(ask(f"select {', '.join(each['columns'])} from built.{name}"))
            for name, each in examples.items()
        }

    stored = tables()
    dbt_run(tmp_path, "--full-refresh")
    refreshed = tables()
    assert {name: (stored[name] - refreshed[name], refreshed[name] - stored[name]) for name in MODELS} == {
        name: (comparable(each["only_in_table"]), comparable(each["only_in_full_refresh"]))
        for name, each in examples.items()
    }
