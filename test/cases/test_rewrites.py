"""Rewriting a hazardous model in a way that leaves the hazard as it is never removes its finding."""

from __future__ import annotations

import json
import random
from dataclasses import dataclass
from pathlib import Path

import pytest
from support.program import run, write_project

REWRITES_PER_HAZARD = 25
WATERMARK = "(select max(created_at) from {{ this }})"
ROWS = "select id, user_id, amount, created_at from {rows}"


@dataclass(frozen=True)
class Hazard:
    rule: str
    config: str
    operator: str
    threshold: str
    query: str = ROWS


HAZARDS = [
    Hazard("overlapping-append", "incremental_strategy='append'", ">=", "current_date - 30"),
    Hazard("overlapping-append", "incremental_strategy='append'", ">=", WATERMARK),
    Hazard("missing-unique-key", "incremental_strategy='merge'", ">", "dateadd(day, -3, current_date)"),
    Hazard(
        "predicate-narrower-than-lookback",
        "unique_key='id', incremental_predicates=['DBT_INTERNAL_DEST.created_at >= current_date - 3']",
        ">=",
        "current_date - 30",
    ),
    Hazard(
        "partial-aggregate",
        "unique_key='user_id'",
        ">",
        WATERMARK,
        "select user_id, sum(amount) as total, max(created_at) as created_at from {rows} group by 1",
    ),
    Hazard(
        "partial-window",
        "unique_key='id'",
        ">",
        WATERMARK,
        "select id, created_at, sum(amount) over (partition by user_id order by created_at) as total from {rows}",
    ),
    Hazard(
        "delete-wider-than-filter",
        "incremental_strategy='delete+insert', unique_key='day'",
        ">=",
        "dateadd(hour, -6, current_timestamp)",
        "select id, created_at, created_at::date as day from {rows}",
    ),
]

CONJUNCTS = [
    "@country = 'US'",
    "@country in ('US', 'CA')",
    "(@country = 'US' or @amount > 10)",
    "@id is not null",
    "not @is_test",
    "@amount between 1 and 100",
    "lower(@email) not like '%.test'",
    "coalesce(@channel, 'web') <> 'bot'",
    "@user_id in (select id from raw.users)",
    "@user_id not in (select id from raw.blocked)",
    "@created_at >= '2020-01-01'",
    "@origin = '{{ target.database }}'",
    "case when @country = 'US' then @amount > 0 else true end",
    "@created_at >= '{{ var('start', '2020-01-01') }}'",
    "@amount > (select avg(amount) from raw.events)",
    "1 = 1",
]

DISGUISES = [
    "{}",
    "({})",
    "not (not ({}))",
    "({}) is true",
    "({}) = true",
    "coalesce({}, false)",
    "iff({}, true, false)",
    "case when {} then true else false end",
    "case when {} then 1 else 0 end = 1",
    "case when not ({}) then 'old' else 'new' end <> 'old'",
    "case when @country = 'US' then {} else false end",
    "not (@is_test or not ({}))",
]


def comparison(hazard: Hazard, column: str, rng: random.Random) -> str:
    mirrored = hazard.operator.replace(">", "<")
    opposite = "<" if hazard.operator == ">=" else "<="
    return rng.choice(
        [
            f"{column} {hazard.operator} {hazard.threshold}",
            f"{hazard.threshold} {mirrored} {column}",
            f"not ({column} {opposite} {hazard.threshold})",
        ]
    )


def rewritten(hazard: Hazard, rng: random.Random) -> str:
    table, prefix = rng.choice([("raw.events", ""), ("raw.events e", "e."), ("raw.events", "events.")])
    window = rng.choice(DISGUISES).format(comparison(hazard, "@created_at", rng))
    others = rng.sample(CONJUNCTS, rng.randrange(4))
    always = rng.choice(["true", *CONJUNCTS])

    def where(conjuncts: list[str], qualifier: str) -> str:
        rng.shuffle(conjuncts)
        added = "".join(f" and {conjunct}" for conjunct in conjuncts)
        return f"where {always} {{% if is_incremental() %}}{added}{{% endif %}}".replace("@", qualifier)

    layout = rng.choice(["plain", "cte", "two filters", "flag"])
    if layout == "plain":
        query = hazard.query.format(rows=f"{table} {where([window, *others], prefix)}")
    elif layout == "cte":
        rows = f"select * from {table} {where([window, *others], prefix)}"
        query = f"with recent as ({rows}) {hazard.query.format(rows='recent')}"
    elif layout == "two filters":
        inner, outer = rng.sample([[window], others], 2)
        query = hazard.query.format(rows=f"(select * from {table} {where(inner, prefix)}) s {where(outer, 's.')}")
    else:
        flag = f"{{% if is_incremental() %}}{window}{{% else %}}true{{% endif %}}".replace("@", prefix)
        rows = f"flagged {where(['is_recent', *others], '')}"
        query = f"with flagged as (select *, {flag} as is_recent from {table}) {hazard.query.format(rows=rows)}"
    return f"{{{{ config(materialized='incremental', {hazard.config}) }}}}\n{query}\n"


@pytest.mark.parametrize("seed", range(len(HAZARDS)), ids=[hazard.rule for hazard in HAZARDS])
def test_finding_survives_rewriting(seed: int, tmp_path: Path) -> None:
    hazard, rng = HAZARDS[seed], random.Random(seed)
    window = f"{{% if is_incremental() %}} where created_at {hazard.operator} {hazard.threshold} {{% endif %}}"
    config = f"{{{{ config(materialized='incremental', {hazard.config}) }}}}\n"
    models = {"plain": config + hazard.query.format(rows=f"raw.events {window}")}
    models |= {f"m{i}": rewritten(hazard, rng) for i in range(REWRITES_PER_HAZARD)}
    write_project(tmp_path, {f"models/{name}.sql": sql for name, sql in models.items()})
    report = json.loads(run("lint", "--project-dir", tmp_path, "--adapter=snowflake", "--format=json", "--no-cache"))

    severities = {each["model"]: each["severity"] for each in report["findings"] if each["rule"] == hazard.rule}
    assert severities["plain"] != "advice"
    assert [sql for name, sql in models.items() if severities.get(name) != severities["plain"]] == []
    assert [models[model["name"]] for model in report["models"] if model["status"] != "analyzed"] == []
