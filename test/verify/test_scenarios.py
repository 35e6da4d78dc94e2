"""Each scenario is required just when there is evidence for it, and the report says what a model tolerates."""

from __future__ import annotations

from pathlib import Path

import pytest
from models import ORDERS, after, declares, model, outcome, scenario, sources, verify_one
from support.program import verify, write_project

ROWS = f"select id, amount, ordered_at from {ORDERS}"
APPEND = model("incremental_strategy='append'", ROWS, after("ordered_at"))
MERGE = model("unique_key='id'", ROWS, after("ordered_at", ">="))
TWO_DAYS = model("unique_key='id'", ROWS, after("ordered_at", ">=", "- interval '2 days'"))
BY_UPDATE = model("unique_key='id'", f"select id, amount, updated_at from {ORDERS}", after("updated_at"))
BY_CLOCK = model("unique_key='id'", ROWS, "where ordered_at >= now() - interval '3 days'")
LATEST_BY_CLOCK = model(
    "unique_key='user_id'",
    f"select distinct on (user_id) user_id, ordered_at from {ORDERS}",
    "where ordered_at > now() - interval '3 days'",
    "order by user_id, ordered_at desc",
)


def column(name: str, **facts: object) -> dict[str, object]:
    return {"columns": [{"name": name, **declares(**facts)}]}


@pytest.mark.parametrize(
    ("sql", "orders", "expected"),
    [
        (APPEND, {}, "holds"),
        (APPEND.replace(" > ", " >= "), {}, "in-order"),
        (APPEND, declares(lateness="1 hour"), "late"),
        (TWO_DAYS, declares(lateness="2 days"), "holds"),
        (TWO_DAYS, declares(lateness="3 days"), "late"),
        (LATEST_BY_CLOCK, declares(lateness="2 days"), "late"),
        (MERGE, column("amount", mutable=True), "update"),
        (BY_UPDATE, column("amount", mutable=True), "holds"),
        (MERGE, column("ordered_at", nullable=True), "null"),
        (MERGE, declares(deletes=True), "delete"),
        (MERGE, declares(append_only=True), "holds"),
        (MERGE, declares(lateness="9999999999 years"), "unsupported"),
    ],
)
def test_declarations_decide_what_is_required(
    sql: str, orders: dict[str, object], expected: str, tmp_path: Path
) -> None:
    assert outcome(verify_one(tmp_path, "postgres", sql, orders=orders)) == expected


@pytest.mark.parametrize(("duplicates", "expected"), [(True, "duplicate"), (False, "holds")])
def test_rows_delivered_twice(duplicates: bool, expected: str, tmp_path: Path) -> None:
    table = f"{{name: orders, meta: {{inclint: {{duplicates: {duplicates}}}}}}}"
    write_project(tmp_path, {"models/m.sql": MERGE, "models/s.yml": f"sources: [{{name: raw, tables: [{table}]}}]"})
    assert outcome(verify(tmp_path, "snowflake")["m"]) == expected


def test_tolerances_are_measured(tmp_path: Path) -> None:
    by_watermark = verify_one(tmp_path, "postgres", TWO_DAYS)
    assert scenario(by_watermark, "late")["tolerates"] == "2 days"
    assert scenario(by_watermark, "outage")["tolerates"] == "any"
    assert scenario(verify_one(tmp_path, "postgres", BY_CLOCK), "outage")["tolerates"] == "3 days"


def test_a_scenario_that_is_asked_for_is_required(tmp_path: Path) -> None:
    assert scenario(verify_one(tmp_path, "postgres", APPEND), "empty-start")["expected"] is False
    asked = verify_one(tmp_path, "postgres", APPEND, "--scenario", "empty-start")
    assert (outcome(asked), len(asked["scenarios"])) == ("empty-start", 1)


def test_runs_every_comes_from_the_model_or_else_the_settings(tmp_path: Path) -> None:
    assert outcome(verify_one(tmp_path, "postgres", BY_CLOCK)) == "holds"
    write_project(tmp_path, {".inclint.yml": "runs_every: 7 days"})
    assert outcome(verify_one(tmp_path, "postgres", BY_CLOCK)) == "in-order"
    write_project(tmp_path, {"models/m.yml": "models: [{name: m, meta: {inclint: {runs_every: 1 hour}}}]"})
    assert outcome(verify_one(tmp_path, "postgres", BY_CLOCK)) == "holds"


def test_counterexample_is_the_smallest(tmp_path: Path) -> None:
    example = scenario(verify_one(tmp_path, "postgres", APPEND.replace(" > ", " >= ")), "in-order")["counterexample"]
    assert [len(table["rows"]) for run in example["runs"] for table in run["inputs"]] == [1]
    assert (len(example["runs"]), len(example["only_in_table"]), example["only_in_full_refresh"]) == (2, 1, [])


def test_a_guess_behind_a_break_is_named(tmp_path: Path) -> None:
    sql = model("incremental_strategy='append'", f"select id, amount, updated_at from {ORDERS}", after("updated_at"))
    result = verify_one(tmp_path, "postgres", sql)
    assert outcome(result) == "update"
    assert any("updated_at" in assumption for assumption in result["assumptions"])


def test_a_view_parent_runs_too(tmp_path: Path) -> None:
    view = f"select cast(ordered_at as date) as day, sum(amount) as total from {ORDERS} group by 1"
    reader = model("unique_key='day'", "select * from {{ ref('daily') }}", after("day", "OPERATOR"))
    files = {"models/strict.sql": reader.replace("OPERATOR", ">"), "models/loose.sql": reader.replace("OPERATOR", ">=")}
    write_project(tmp_path, {**files, "models/daily.sql": view, "models/sources.yml": sources()})
    assert {name: outcome(each) for name, each in verify(tmp_path, "postgres").items()} == {
        "strict": "in-order",
        "loose": "holds",
    }


@pytest.mark.parametrize(
    ("sql", "reason"),
    [
        (model("unique_key='id'", f"{ROWS} where amount > 5 and amount < 3"), "no made-up row got through"),
        (model("unique_key='id'", "select 1 as id"), "reads no table"),
        (model("unique_key='id'", "{{ absent_package.rows() }}"), "absent_package"),
        (model("unique_key='id'", "{% if %}"), "cannot be rendered"),
    ],
)
def test_what_cannot_be_tried_never_holds(sql: str, reason: str, tmp_path: Path) -> None:
    result = verify_one(tmp_path, "postgres", sql)
    assert result["verdict"] == "unsupported"
    assert reason in result["reason"]
    assert "models/m.sql" in result["place"]


HISTORY_IN_ARRAY = f"""
    select point.value:date::date as day, point.value:total as total
    from {ORDERS}, lateral flatten(input => payload:points) point
    where loaded_at = (select max(loaded_at) from {ORDERS})"""
VERSIONS = f"select account_id, balance, last_modified, batch_date from {ORDERS}"
LATEST = "qualify row_number() over (partition by account_id order by closed_at desc) = 1"


@pytest.mark.parametrize(
    "sql",
    [
        model("", f"select * from ({HISTORY_IN_ARRAY})", after("day")),
        model("unique_key='account_id'", VERSIONS, after("batch_date", ">="), LATEST),
        model("unique_key='id'", f"select id, ano from {ORDERS}", "where ano > 2022"),
        model(
            "unique_key='day'",
            f"select ordered_at::date as day, count(*) as n from {ORDERS}",
            "",
            "where ordered_at = '2000-01-01' group by 1",
        ),
    ],
)
def test_rows_that_could_not_occur_break_nothing(sql: str, tmp_path: Path) -> None:
    assert verify_one(tmp_path, "snowflake", sql)["verdict"] != "breaks"
