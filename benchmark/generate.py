"""Write a dbt project of a given size for the benchmark. The same size always gives the same files."""

from __future__ import annotations

import random
from pathlib import Path

MODELS_PER_AREA = 10
COLUMNS = [f"measure_{index}" for index in range(20)]

MACROS = """\
{% macro recent(column, days=3) -%}
  {{ column }} >= dateadd(day, -{{ days }}, current_date)
{%- endmacro %}

{% macro zero_if_null(columns) -%}
  {%- for column in columns %}
    coalesce({{ column }}, 0) as {{ column }}{{ "," if not loop.last }}
  {%- endfor %}
{%- endmacro %}
"""

STAGING = """\
select
    id as event_id,
    account_id,
    cast(sent_at as date) as event_date,
    {{{{ zero_if_null({columns}) }}}}
from {{{{ source('{area}', 'events') }}}}
where not is_test
"""

INCREMENTAL = """\
{{{{ config(
    materialized='incremental',
    unique_key='event_id',
    on_schema_change='append_new_columns',
    incremental_predicates=[recent('DBT_INTERNAL_DEST.event_date', {searched})]
) }}}}

with events as (
    select * from {{{{ ref('{parent}') }}}}
    {{% if is_incremental() %}} where {{{{ recent('event_date', {reread}) }}}} {{% endif %}}
),

enriched as (
    select
        events.event_id,
        events.account_id,
        events.event_date,
        {{%- for column in {columns} %}}
        case when accounts.tier = 'trial' then 0 else events.{{{{ column }}}} end as {{{{ column }}}},
        {{%- endfor %}}
        accounts.region
    from events
    left join {{{{ source('{area}', 'accounts') }}}} as accounts on accounts.id = events.account_id
)

select * from enriched
"""


def properties(area: str, models: list[str]) -> str:
    lines = ["version: 2", "sources:", f"  - name: {area}", "    tables: [{name: events}, {name: accounts}]", "models:"]
    for model in models:
        lines += [f"  - name: {model}", "    description: One row for each event.", "    columns:"]
        lines += ["      - name: event_id", "        data_tests: [unique, not_null]"]
        for column in COLUMNS:
            lines += [f"      - name: {column}", "        description: A measure of the event, or zero if it has none."]
    return "\n".join(lines) + "\n"


def area_files(area: str, size: int, chance: random.Random) -> dict[str, str]:
    """A staging view and a tree of incremental models over it. About one in twenty has too narrow a predicate."""
    models = [f"stg_{area}"]
    files = {f"{models[0]}.sql": STAGING.format(area=area, columns=COLUMNS)}
    for index in range(1, size):
        searched = 2 if chance.random() < 0.05 else 7
        text = INCREMENTAL.format(area=area, parent=chance.choice(models), columns=COLUMNS, searched=searched, reread=3)
        models.append(f"{area}_events_{index}")
        files[f"{models[-1]}.sql"] = text
    files["schema.yml"] = properties(area, models)
    return files


def generate(folder: Path, models: int) -> None:
    chance = random.Random(0)
    files = {"dbt_project.yml": "name: generated\nprofile: generated\n", "macros/helpers.sql": MACROS}
    for first in range(0, models, MODELS_PER_AREA):
        area = f"area_{first // MODELS_PER_AREA}"
        for name, text in area_files(area, min(MODELS_PER_AREA, models - first), chance).items():
            files[f"models/{area}/{name}"] = text
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
